const KiB = 1024;
const MiB = 1024 * KiB;

/** Every stated limit. `docs/limits.md` explains them to users. */
export const limits = {
  fileBytes: MiB,
  fileDepth: 32,
  /** Keys, values and punctuation marks. */
  fileTokens: 200_000,
  /** How much YAML aliases may add to a file. Variables may add as much again. */
  expansionBytes: 2 * MiB,
  diagnostics: 200,
  hooksPerApp: 1000,
  /** The characters in a request for a hook, and how often the model may try to write it. */
  draftRequestLength: 2000,
  draftTries: 3,
  messageBytes: MiB,
  resultBytes: 8 * MiB,
  resultBytesForModel: 64 * KiB,
  workspaceFileBytes: 64 * MiB,
  actionSeconds: 60,
  /** How long a hook's action is tried again after a fault in Sluice, such as a table that refuses writes. */
  actionRetrySeconds: 20,
  /** Under the 30 s after which an outside agent may give up on a hook and go ahead. */
  agentAnswerSeconds: 25,
  /** An outside agent's calls that have been allowed and have no result yet. */
  unreportedCalls: 200,
  /** Hooks' messages that wait for an outside agent's next request. */
  undeliveredNotes: 20,
  /** What may wait on a machine for the server before its calls are refused. */
  queuedEvents: 10_000,
  queuedBytes: 256 * MiB,
  /** All the local actions of one event together. Before a call they have `agentAnswerSeconds`. */
  localActionSeconds: 540,
  agentDepth: 3,
  /** Chats, runs and channels that one worker process works on at once. */
  streamsPerWorker: 5000,
  /**
   * How many of those may be in their first second. For both limits, one user gets half of what other users leave free.
   */
  startingStreamsPerWorker: 512,
  /** What the placeholders of all the hooks on one event may add up to. */
  planBytes: 32 * MiB,
  pipelineSteps: 25,
  /** Loops and parallel groups inside one another. */
  groupDepth: 2,
  loopItems: 1000,
  /** The steps that one run may take, counting each once for every item that it runs for. */
  runCalls: 10_000,
  stepConcurrency: 50,
  stepRetries: 10,
  stepTimeoutSeconds: 30 * 86_400,
  /** Pipelines that hooks start from within pipelines that hooks started. */
  hookRunDepth: 3,
  intervalSeconds: 60,
  activeSchedules: 100,
  loginLinkMinutes: 60,
  passwordLinkDays: 3,
  shortestPassword: 10,
  longestPassword: 128,
  wrongPasswords: { perEmail: 10, perClient: 50, minutes: 15 },
  requestBytes: MiB,
  /** All the files of one push together. */
  pushBytes: 32 * MiB,
  commandDepth: 16,
  /** The programs that one command line runs. */
  commandCount: 100_000,
  /** A command's length times the number of its substitutions and here-documents. */
  commandCost: 50_000_000,
  expressionLength: 2000,
  commandSeconds: 86_400,
  backgroundTasks: 16,
  taskOutputBytes: MiB,
  pathBytes: KiB,
  listedFiles: 2000,
  searchedFiles: 100_000,
  findings: 50,
  /** How much of a call's arguments, and of its result, a search of the audit log reads. */
  searchedCharacters: 1000,
  /** For each request to `SLUICE_AUDIT_URL`. */
  auditBatchBytes: MiB,
  auditPostSeconds: 15,
  queryRows: 10_000,
  responseBytes: 3 * MiB,
  redirects: 5,
  pageTags: 50_000,
  sendAttempts: 6,
  /** For mail to a user. A channel has its own `timeout`. */
  mailTimeouts: { silenceSeconds: 20, totalSeconds: 60 },
  redeliveryDays: 7,
  mcpListItems: 1000,
  slackMessageCharacters: 40_000,
  knowledgeFileBytes: 4 * MiB,
  backtestBytes: 64 * MiB,
  /** The longest arguments that a drafted rule matches exactly. */
  exactRuleCharacters: 4000,
  /** How much of an app's history is read for suggestions. */
  scannedCalls: 200_000,
  scannedBytes: 1024 * MiB,
  suggestionsOfKind: 10,
  /** The Overview shows the suggestions of this many apps. */
  appsWithSuggestions: 5,
  attachmentBytes: 16 * MiB,
  textCharacters: 1600,
  /** How long token counts are kept, which covers the Overview's longest period. */
  tokenUsageDays: 31,
  /** The most entries in each list of token totals: by app, by user and by model. */
  tokenTotals: 100,
  /** The different values of a metric's `app` label, and of its `model` label. Later ones are reported as `(other)`. */
  metricLabelValues: 200,
  /** How long a job that is due may wait before the health check fails. */
  queueWaitSeconds: 30,
  /** The hooks and pipelines that one alert lists. */
  alertGroups: 20,
  /** How long a failure waits for an alert to be delivered. */
  alertDays: 7,
} as const;

export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= MiB ? [bytes / MiB, "MiB"] : bytes >= KiB ? [bytes / KiB, "KiB"] : [bytes, "B"];
  return `${Number(size.toFixed(1))} ${unit}`;
}
