import type { ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isSluiceError } from "@/lib/core/errors";
import type { Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { type Focus, spanAt } from "@/lib/core/spec/reader/locate";
import type { CanonicalTree } from "@/lib/core/spec/reader/read-tree";
import type { Severity } from "@/lib/core/spec/reader/report";

type Note = (path: Path, message: string, focus?: Focus) => void;

/** Collects the errors and warnings that checks find in a validated file. Paths are in canonical spelling. */
export interface Findings {
  error: Note;
  warn: Note;
  /** Runs `action`, and reports a `SluiceError` that it throws as an error at `path`. */
  attempt(path: Path, action: () => unknown): void;
}

/** What each check of an app is given: the app, its tools, and the functions that report a problem. */
export interface AppCheck extends Findings {
  app: App;
  tools: ToolDeclaration[];
  lists: ToolLists;
  /** A pack is being checked by itself, so it is not known which MCP servers its apps have. */
  isPack?: boolean;
}

/** Gives the functions that report a problem at a path, with its position in the file's text. */
export function findingsOf({ text, tree, reading }: CanonicalTree): Findings {
  const note = (severity: Severity): Note => {
    return (path, message, focus) => {
      reading.problems.push({ severity, message, path, span: spanAt(text, tree, path, focus) });
    };
  };
  const error = note("error");
  return {
    error,
    warn: note("warning"),
    attempt(path, action) {
      try {
        action();
      } catch (thrown) {
        if (!isSluiceError(thrown)) throw thrown;
        error(path, thrown.message);
      }
    },
  };
}
