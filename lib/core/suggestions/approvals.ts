import { type Breadth, breadthsOf } from "@/lib/core/drafting/breadths";
import { draftRule } from "@/lib/core/drafting/draft-rule";
import type { JudgedCall } from "@/lib/core/drafting/judged-call";
import { type RuleChoice, ruleChoices } from "@/lib/core/drafting/rule-choices";
import { isSluiceError } from "@/lib/core/errors";
import { jsonText } from "@/lib/core/json";
import { mainCommandOf } from "./call-kinds";
import { decideAgain } from "./decide-again";
import { evidenceOf, type ScannedCall } from "./scanned-call";
import type { EvidenceCall, Finding, ScannedApp } from "./suggestion";
import { latestOf } from "./tally";

/** `unknown` is a question that an outside agent asked its own user, after which the call did not run. */
type Answer = "approved" | "denied" | "unknown";

/** The answers that people gave about one set of calls, such as any `npm install`. */
interface Question {
  breadth: Breadth;
  answers: Record<Answer, number>;
  calls: EvidenceCall[];
  sample: ScannedCall;
}

/** Allowing something takes more evidence than blocking it. */
const fewestAnswers = { approved: 10, denied: 5 };
const mostAnswers = 2000;
const mostUnasked = 2000;
const mostCalls = 10;
const outcomes = {
  approved: { kind: "always_approved", effect: "allow", remedy: "let such calls run without asking" },
  denied: { kind: "always_denied", effect: "block", remedy: "refuse such calls without asking anyone" },
} as const;

/** Finds the questions that the app still asks, and that people have always answered the same way. */
export class Approvals {
  private readonly questions = new Map<string, Question>();
  private answers = 0;
  /** A sample of the calls that ran without approval. A rule that would block one of them is too wide. */
  private readonly unasked: JudgedCall[] = [];

  constructor(private readonly scanned: ScannedApp) {}

  take(call: ScannedCall): void {
    const { tool, params, state, result, logged } = call;
    if (!logged.call.approval && result && this.unasked.length < mostUnasked && jsonText(params).length < 4096) {
      this.unasked.push({ tool, params, state: { ...state, recentMessages: [] } });
    }
    const answer = answerTo(call);
    if (!answer || this.answers >= mostAnswers || decideAgain(call, this.scanned) !== "asks") return;
    this.answers += 1;
    // However many commands were approved, that is no reason to allow every command.
    for (const breadth of breadthsOf(call).filter(({ kind }) => kind !== "tool" || call.commands.length === 0)) {
      const key = jsonText([tool.id, breadth.condition]);
      const answers = { approved: 0, denied: 0, unknown: 0 };
      const question = this.questions.get(key) ?? { breadth, answers, calls: [], sample: call };
      this.questions.set(key, question);
      question.answers[answer] += 1;
      if (answer !== "unknown" && question.calls.length < mostCalls) question.calls.push(evidenceOf(call, answer));
    }
  }

  findings(): Finding[] {
    return (["approved", "denied"] as const).flatMap((answer) => {
      const unanimous = [...this.questions.values()].filter(
        ({ answers }) =>
          answers[answer] >= fewestAnswers[answer] &&
          answers[answer] === answers.approved + answers.denied + answers.unknown,
      );
      // Among sets with equally many answers, the narrowest comes first. The exception is a block on one exact command,
      // which any small change to the command would get past.
      const isTooNarrow = ({ breadth }: Question) => Number(answer === "denied" && breadth.kind === "exact");
      unanimous.sort((a, b) => b.answers[answer] - a.answers[answer] || isTooNarrow(a) - isTooNarrow(b));
      const chosen: RuleChoice[] = [];
      return unanimous.flatMap((question) => {
        const choice = !chosen.some(({ catches }) => catches(question.sample)) && this.choiceFor(question, answer);
        if (!choice || (answer === "denied" && this.unasked.some(choice.catches))) return [];
        chosen.push(choice);
        return [findingOf(question, answer, choice)];
      });
    });
  }

  /**
   * The rule that would give this answer automatically. Undefined if none can be written, as when a required pack asks.
   */
  private choiceFor({ breadth, sample }: Question, answer: keyof typeof outcomes): RuleChoice | undefined {
    try {
      const { choices } = ruleChoices(this.scanned.app, this.scanned.tools, sample.logged, outcomes[answer].effect);
      return choices.find((choice) => choice.breadth.id === breadth.id);
    } catch (error) {
      if (isSluiceError(error)) return undefined;
      throw error;
    }
  }
}

/** A request that expired, was withdrawn or still waits has no answer. */
function answerTo({ logged, result }: ScannedCall): Answer | undefined {
  const { approval } = logged.call;
  if (approval === "asked by client") return result ? "approved" : "unknown";
  return approval === "approve" ? "approved" : approval === "deny" ? "denied" : undefined;
}

function findingOf(question: Question, answer: keyof typeof outcomes, { title }: RuleChoice): Finding {
  const { breadth, answers, calls, sample } = question;
  const { kind, effect, remedy } = outcomes[answer];
  const count = answers[answer];
  const summary = `People were asked ${count.toLocaleString("en")} times about ${breadth.label}, and ${answer} it every time. The draft would ${remedy}.`;
  return {
    kind,
    subject: [sample.tool.id, mainCommandOf(sample.commands)],
    title,
    evidence: { summary, count, total: count, calls: latestOf(calls, mostCalls) },
    draft: (file) => ({ ...draftRule(file, sample.logged, effect, breadth.id), problems: [] }),
  };
}
