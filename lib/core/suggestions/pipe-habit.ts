import { RE2JS } from "re2js";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { asText, type JsonObject } from "@/lib/core/json";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { parseTemplate } from "@/lib/core/template/parse";
import { mainCommandOf } from "./call-kinds";
import { constantsOf, hasPlaceholder, matcherOf } from "./infer-map";
import type { ScannedCall } from "./scanned-call";
import { Tally } from "./tally";

/**
 * How many calls after its source a step may come. A step that copies a value from the source may come much later than
 * one with constant arguments, which only its position links to the source.
 */
export const maxDistance = { withValues: 25, constant: 3 };
const mostGroups = 400;

/** The calls after which a step is expected, and how often it followed them. */
export interface PatternTrigger {
  /** The commands that the step follows. Unset if it follows any command. */
  commands?: string[];
  /** Whether the step follows successful calls or failed ones. Unset if it follows both. */
  success?: boolean;
  tally: Tally;
}

interface Group {
  command: string;
  success: boolean;
  tally: Tally;
}

/** A step's arguments, without the `description` that agents add to a command for their user. */
export function paramsOfStep({ params, commands }: ScannedCall): JsonObject {
  if (commands.length === 0) return params;
  const { description: _, ...rest } = params;
  return rest;
}

/**
 * A possible habit of following one call with another, such as appending each command's output to a log. It counts how
 * often a call to `source` is followed by the call to `destination` that a pipe with `map` would make.
 */
export class PipeHabit {
  readonly isConstant: boolean;
  /** Set when `source` and `destination` are the same tool. It tells the step apart from the calls that it follows. */
  readonly stepPattern: { param: string; pattern: string } | undefined;
  private readonly fits: ReturnType<typeof matcherOf>;
  private readonly groups = new Map<string, Group>();
  /** For a constant step, how often it was taken at all, and how often after a call to `source`. */
  private readonly steps = { all: 0, following: 0 };

  constructor(
    readonly source: string,
    readonly destination: ToolDeclaration,
    readonly map: JsonObject,
    /** One of the steps that the map was inferred from. */
    readonly step: ScannedCall,
  ) {
    this.isConstant = !hasPlaceholder(map);
    this.fits = matcherOf(map);
    this.stepPattern = source === destination.id ? patternOf(map) : undefined;
  }

  /** `calls` are a session's, in order. */
  count(calls: ScannedCall[]): void {
    const sources = new Set(calls.filter((call) => call.tool.id === this.source && !this.isStepItself(call)));
    const followed = new Set<ScannedCall>();
    for (const [index, step] of calls.entries()) {
      if (step.tool.id !== this.destination.id || sources.has(step) || !canBePiped(step)) continue;
      const params = paramsOfStep(step);
      if (this.isConstant && !this.fits(step, params)) continue;
      const earlier = calls.slice(
        Math.max(0, index - (this.isConstant ? maxDistance.constant : maxDistance.withValues)),
        index,
      );
      const source = this.isConstant
        ? earlier.findLast((call) => !call.isReadOnly)
        : earlier.findLast((call) => sources.has(call) && !followed.has(call) && this.fits(call, params));
      this.steps.all += 1;
      if (source && sources.has(source)) followed.add(source);
    }
    this.steps.following += followed.size;
    for (const call of sources) this.groupOf(call).tally.add(call, followed.has(call));
  }

  /**
   * The widest set of calls after which the step is expected. An outcome or a command is left out when the step hardly
   * ever follows it, since the agent then omits the step on purpose.
   */
  get trigger(): PatternTrigger | undefined {
    // A frequent call follows anything by chance, so most of a constant step's calls must be the ones that follow.
    if (this.isConstant && this.steps.following < 0.6 * this.steps.all) return undefined;
    const all = [...this.groups.values()];
    const likely = withOutcome(all).groups;
    const names = [...new Set(likely.map(({ command }) => command))].filter(
      (name) => name !== "" && sumOf(likely.filter(({ command }) => command === name)).isPromising,
    );
    const isNamed = ({ command }: Group) => names.includes(command);
    const commands = explainsMisses(likely, isNamed) ? names.sort() : undefined;
    const { success, groups } = withOutcome(commands ? all.filter(isNamed) : all);
    return { success, commands, tally: sumOf(groups) };
  }

  private isStepItself({ params }: ScannedCall): boolean {
    const { stepPattern } = this;
    return (
      stepPattern !== undefined && compilePattern(stepPattern.pattern).test(asText(params[stepPattern.param] ?? ""))
    );
  }

  private groupOf({ commands, result }: ScannedCall): Group {
    const success = result?.success ?? true;
    const name = mainCommandOf(commands);
    const command = this.groups.has(`${success} ${name}`) || this.groups.size < mostGroups ? name : "";
    const group = this.groups.get(`${success} ${command}`) ?? { command, success, tally: new Tally() };
    this.groups.set(`${success} ${command}`, group);
    return group;
  }
}

/**
 * Whether a hook could make the same call. An outside agent's commands and files are on its own machine, where Sluice's
 * tools of the same names don't reach.
 */
export function canBePiped({ tool, isReadOnly, result }: ScannedCall): boolean {
  return !isReadOnly && result?.success === true && !(tool.runByClient && /^(shell|filesystem|lsp)\./.test(tool.id));
}

/** Only the calls that succeeded, or only those that failed, if the step hardly ever follows the others. */
function withOutcome(groups: Group[]): { success?: boolean; groups: Group[] } {
  const success = [true, false].find((outcome) => explainsMisses(groups, (group) => group.success === outcome));
  return { success, groups: groups.filter((group) => success === undefined || group.success === success) };
}

function explainsMisses(groups: Group[], isKept: (group: Group) => boolean): boolean {
  const [kept, rest] = [sumOf(groups.filter(isKept)), sumOf(groups.filter((group) => !isKept(group)))];
  return rest.total >= 3 && rest.rate <= 0.25 && kept.count > 3 * rest.count;
}

function sumOf(groups: Group[]): Tally {
  return Tally.sum(groups.map(({ tally }) => tally));
}

/** A regular expression for the argument that has the most constant text. */
function patternOf(map: JsonObject): PipeHabit["stepPattern"] {
  const texts = Object.entries(map).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const size = (text: string) => constantsOf(text).join("").trim().length;
  const [param, template] = texts.sort(([, a], [, b]) => size(b) - size(a))[0] ?? [];
  if (!param || !template || size(template) === 0) return undefined;
  const parts = parseTemplate(template.trimEnd()).map((part) => (typeof part === "string" ? RE2JS.quote(part) : ".*"));
  return { param, pattern: `(?s)^${parts.join("")}\\s*$` };
}
