import { secretPattern } from "@/lib/core/secrets/secret-shapes";
import type { MiddlewareOf } from "@/lib/core/spec/middleware";
import type { AskModel } from "@/lib/models/model";
import { applyFilter, filteringReply, type TextFilter } from "./reply-filter";

type Masking = Pick<MiddlewareOf<"mask_secrets">, "patterns" | "replacement" | "mask_values">;

/** More than a built-in keyword, its link and the start of its value can take up. */
const longestLeadIn = 80;

export function maskSecrets(masking: Masking, ask: AskModel): AskModel {
  const masker = secretMasker(masking);
  const masked = filteringReply({ text: masker, reasoning: masker }, ask);
  return (request) => {
    const messages = request.messages.map((message) =>
      message.role === "user" ? { ...message, text: applyFilter(masker(), message.text) } : message,
    );
    return masked({ ...request, messages });
  };
}

export function secretMasker({ patterns, replacement, mask_values }: Masking): () => TextFilter {
  const secret = secretPattern(mask_values ? { keywords: patterns, inProse: true } : undefined);
  const holdBack = longestLeadIn + Math.max(0, ...patterns.map((word) => word.length));

  return () => {
    /** Starts with the last character already let through, which a word boundary has to see. */
    let held = "\n";
    let nextLook = 0;

    /** Lets through what starts before `upTo`, except a secret that may go on in the next piece. */
    function release(upTo: number, isEnd: boolean): string {
      let passed = "";
      let from = 1;
      let stop = upTo;
      secret.lastIndex = from;
      for (let found = secret.exec(held); found && found.index < stop; found = secret.exec(held)) {
        if (!isEnd && secret.lastIndex === held.length) stop = found.index;
        else {
          passed += held.slice(from, found.index) + (found[1] ?? found[2] ?? "") + replacement;
          from = secret.lastIndex;
        }
      }
      if (!isEnd && (held.codePointAt(stop - 1) ?? 0) > 0xffff) stop--;
      stop = Math.max(stop, from);
      passed += held.slice(from, stop);
      held = held.slice(stop - 1);
      return passed;
    }

    return {
      push(piece) {
        held += piece;
        if (held.length < nextLook) return "";
        // No secret spans two lines.
        const passed = release(Math.max(held.length - holdBack, held.lastIndexOf("\n") + 1), false);
        // Looking at an endless value only when it has doubled keeps the work linear.
        nextLook = held.length > 1000 ? held.length * 2 : 0;
        return passed;
      },
      end: () => release(held.length, true),
    };
  };
}
