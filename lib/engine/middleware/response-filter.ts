import { compilePattern } from "@/lib/core/patterns/pattern";
import type { MiddlewareOf } from "@/lib/core/spec/middleware";
import type { AskModel } from "@/lib/models/model";
import { secretMasker } from "./mask-secrets";
import { filteringReply, type TextFilter } from "./reply-filter";

const withheldNotice = "[Withheld by the app's response filter]";

export function responseFilter(config: MiddlewareOf<"response_filter">, ask: AskModel): AskModel {
  let filtered = ask;
  if (config.block_patterns.length > 0) {
    const blocker = () => blocking(config.block_patterns);
    filtered = filteringReply({ text: blocker, reasoning: blocker }, filtered);
  }
  if (config.mask_secrets) {
    const masker = secretMasker({ patterns: [], replacement: "[MASKED]", mask_values: true });
    filtered = filteringReply({ text: masker, reasoning: masker }, filtered);
  }
  if (config.max_length > 0) {
    filtered = filteringReply({ text: () => truncatingFilter(config.max_length, config.truncate_message) }, filtered);
  }
  return filtered;
}

/** Buffers the whole reply, since a match at its end blocks all of it. */
function blocking(patterns: string[]): TextFilter {
  let text = "";
  const matches = (source: string) => compilePattern(source, { ignoreCase: true }).test(text);
  return {
    push(piece) {
      text += piece;
      return "";
    },
    end: () => (text && patterns.some(matches) ? withheldNotice : text),
  };
}

export function truncatingFilter(maxCharacters: number, notice: string): TextFilter {
  let remaining = maxCharacters;
  let wasCut = false;
  return {
    push(piece) {
      let kept = "";
      for (const character of piece) {
        wasCut ||= remaining-- <= 0;
        if (wasCut) break;
        kept += character;
      }
      return kept;
    },
    end: () => (wasCut && notice ? `\n\n${notice}` : ""),
  };
}
