import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import type { CodeDiagnostic } from "@/lib/core/catalog/lsp";
import { SluiceError } from "@/lib/core/errors";
import { outputTailOf } from "@/lib/modules/sandbox/output-tail";
import { startProgram } from "@/lib/modules/sandbox/start-program";
import type { Closable } from "@/lib/modules/server-pool";
import { changeWatcher } from "./changed-files";
import type { Checker } from "./checker";

interface Diagnostic {
  range: { start: { line: number; character: number } };
  severity?: number;
  code?: string | number;
  source?: string;
  message: string;
}

interface Published {
  uri: string;
  version?: number;
  diagnostics: Diagnostic[];
}

interface Document {
  file: string;
  text: string;
  languageId: string;
}

export interface LanguageServer extends Closable {
  check(document: Document): Promise<CodeDiagnostic[]>;
}

/**
 * How long to wait for another list of findings, since a server that pushes them may send a quick list and then a full
 * one.
 */
const quietMs = 250;
const severities = ["error", "warning", "info"] as const;

export async function startLanguageServer({ command, advice }: Checker, root: string): Promise<LanguageServer> {
  const program = await startProgram(["bash", "-c", command], { cwd: root, access: { roots: [root] } });
  const outputTail = outputTailOf(program.stderr);
  const rpc = createMessageConnection(new StreamMessageReader(program.stdout), new StreamMessageWriter(program.stdin));
  const closed = program.ended.finally(() => rpc.dispose());

  let onPublished: ((published: Published) => void) | undefined;
  rpc.onNotification("textDocument/publishDiagnostics", (published: Published) => onPublished?.(published));
  rpc.onRequest("workspace/configuration", ({ items }: { items: unknown[] }) => items.map(() => null));
  rpc.onRequest(() => null);
  rpc.listen();

  async function initialize(): Promise<{ pulls: boolean }> {
    const uri = pathToFileURL(root).href;
    const { capabilities } = await rpc.sendRequest<{ capabilities: { diagnosticProvider?: unknown } }>("initialize", {
      processId: null,
      rootUri: uri,
      workspaceFolders: [{ uri, name: "project" }],
      capabilities: { textDocument: { publishDiagnostics: { versionSupport: true }, diagnostic: {} } },
    });
    await rpc.sendNotification("initialized", {});
    return { pulls: Boolean(capabilities.diagnosticProvider) };
  }

  let ready: ReturnType<typeof initialize> | undefined;
  let version = 0;
  let openUri: string | undefined;
  const changesBefore = changeWatcher();

  /**
   * Only the file being checked stays open, so the server reads every other from the disk, where commands change it
   * too.
   */
  async function show(uri: string, { file, text, languageId }: Document): Promise<void> {
    version += 1;
    await rpc.sendNotification("workspace/didChangeWatchedFiles", { changes: await changesBefore(file) });
    if (openUri === uri) {
      const change = { textDocument: { uri, version }, contentChanges: [{ text }] };
      return rpc.sendNotification("textDocument/didChange", change);
    }
    if (openUri) await rpc.sendNotification("textDocument/didClose", { textDocument: { uri: openUri } });
    openUri = uri;
    await rpc.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version, text } });
  }

  function pushedFor(uri: string): Promise<Diagnostic[]> {
    let quiet: NodeJS.Timeout | undefined;
    return new Promise((resolve) => {
      onPublished = (published) => {
        if (decodeURIComponent(published.uri) !== decodeURIComponent(uri)) return;
        if ((published.version ?? version) !== version) return;
        clearTimeout(quiet);
        quiet = setTimeout(resolve, quietMs, published.diagnostics);
      };
    });
  }

  async function diagnose(document: Document): Promise<Diagnostic[]> {
    ready ??= initialize();
    const { pulls } = await ready;
    const uri = pathToFileURL(document.file).href;
    await show(uri, document);
    if (!pulls) return pushedFor(uri);
    const report = await rpc.sendRequest<{ items: Diagnostic[] }>("textDocument/diagnostic", { textDocument: { uri } });
    return report.items;
  }

  async function exit(): Promise<never> {
    const code = await program.ended;
    const exitReason = code === 127 ? "isn't installed" : `stopped with exit code ${code}`;
    throw new SluiceError(
      "not_set_up",
      `The language server \`${command}\` ${exitReason}. ${advice}\n${outputTail()}`.trim(),
    );
  }

  let last: Promise<unknown> = Promise.resolve();
  return {
    closed,
    async close() {
      program.stop();
      await closed;
    },
    async check(document) {
      // A broken pipe is reported before the exit that explains it.
      const answer = last
        .then(() => diagnose(document))
        .catch((error) => (program.stdin.writable && !program.stdout.readableEnded ? Promise.reject(error) : exit()));
      last = answer.catch(() => undefined);
      return (await Promise.race([exit(), answer])).flatMap((each) => findingOf(each, command));
    },
  };
}

/** Hints, such as that a name is unused, are left out. */
function findingOf(
  { range: { start }, severity = 1, code, source, message }: Diagnostic,
  command: string,
): CodeDiagnostic[] {
  const level = severities[severity - 1];
  const place = { line: start.line + 1, column: start.character + 1 };
  const rule = code === undefined ? {} : { code: String(code) };
  return level ? [{ severity: level, ...place, message, ...rule, source: source ?? command }] : [];
}
