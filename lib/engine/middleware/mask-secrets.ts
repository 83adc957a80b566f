import { secretNames } from "@/lib/core/secrets/assigned-secrets";
import { distinctSpans, matchFormats, redactedMark } from "@/lib/core/secrets/find-secrets";
import { redactStream } from "@/lib/core/secrets/redact-stream";
import type { Redactor } from "@/lib/core/secrets/redactor";
import { keyFormats, type SecretFormat, secretFormats } from "@/lib/core/secrets/secret-formats";
import type { MiddlewareOf } from "@/lib/core/spec/middleware";
import type { AskModel } from "@/lib/models/model";
import { applyFilter, filteringReply, type TextFilter } from "./reply-filter";

type Masking = Pick<MiddlewareOf<"mask_secrets">, "patterns" | "replacement" | "mask_values">;

/**
 * How much streamed text is held back: enough for a built-in keyword, a separator such as `=`, and the start of a
 * value.
 */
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

/** Applies `security.redact_secrets` to a reply while it streams, since a draft doesn't go through the log. */
export function redactingReply(redactor: Redactor | undefined, ask: AskModel): AskModel {
  if (!redactor) return ask;
  // An app's own patterns may need more of a secret before they match.
  const filter = () => redactStream(redactor.find, redactedMark, 2 * longestLeadIn);
  return filteringReply({ text: filter, reasoning: filter }, ask);
}

/** Returns a function that makes a new masking filter for each text. */
export function secretMasker({ patterns, replacement, mask_values }: Masking): () => TextFilter {
  const shapes = mask_values ? [...secretFormats, anyValueAfter(patterns)] : keyFormats;
  const holdBack = longestLeadIn + Math.max(0, ...patterns.map((word) => word.length));
  return () => redactStream((text) => distinctSpans(text, matchFormats(text, shapes)), replacement, holdBack);
}

/** `mask_values` hides whatever follows a secret's name or one of `keywords`, even where that is prose or code. */
function anyValueAfter(keywords: string[]): SecretFormat {
  const names = [secretNames, ...keywords.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))].join("|");
  const separator = String.raw`(?:(?:[_-]access)?[_-]key)?["'*\x60]{0,3}(?:[ \t]{0,20}(?::=|=>|[:=])| is:?(?= ))\*{0,2}[ \t]{0,20}`;
  const value = String.raw`"[^"\n]*(?:(?<=\\)"[^"\n]*)*"?|'[^'\n]*'?|(?:bearer )?\S+`;
  return { pattern: new RegExp(`(?:${names})${separator}(${value})`, "dgi") };
}
