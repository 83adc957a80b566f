import type { ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isSluiceError } from "@/lib/core/errors";
import type { Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { type Focus, spanAt } from "@/lib/core/spec/reader/locate";
import type { CanonicalDraft } from "@/lib/core/spec/reader/read-draft";
import type { Severity } from "@/lib/core/spec/reader/report";

type Note = (path: Path, message: string, focus?: Focus) => void;

/** Where checks of a validated file put what they find, by canonical path. */
export interface Findings {
  error: Note;
  warn: Note;
  /** Runs something that refuses bad input with a `SluiceError`, which becomes an error at `path`. */
  attempt(path: Path, action: () => unknown): void;
}

export interface AppCheck extends Findings {
  app: App;
  tools: ToolDeclaration[];
  lists: ToolLists;
  /** A pack is being checked by itself, so it is not known which MCP servers its apps have. */
  isPack?: boolean;
}

export function findingsOf({ text, draft, reading }: CanonicalDraft): Findings {
  const note = (severity: Severity): Note => {
    return (path, message, focus) => {
      reading.problems.push({ severity, message, path, span: spanAt(text, draft, path, focus) });
    };
  };
  const error = note("error");
  return {
    error,
    warn: note("warning"),
    attempt(path, action) {
      try {
        action();
      } catch (fault) {
        if (!isSluiceError(fault)) throw fault;
        error(path, fault.message);
      }
    },
  };
}
