import { z } from "zod";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { type DraftSource, draftApp } from "@/lib/core/drafting/draft-app";
import { type Json, type JsonObject, mapStrings, valueAt } from "@/lib/core/json";
import { dryRun, hooksIn } from "@/lib/core/simulation/dry-run";
import { escapeBraces, readTest } from "@/lib/core/simulation/run-test";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { jsonOf } from "@/lib/core/spec/reader/tree";

/** The result of checking the hooks that a model wrote. */
export type CheckedAnswer =
  | { type: "valid"; yaml: string }
  /** The model says that no hook can do what was asked. */
  | { type: "impossible"; reason: string }
  | { type: "invalid"; problems: string[] };

const mostHooks = 10;
const mostTests = 30;

const answerSchema = z.object({
  hooks: z
    .array(z.looseObject({ id: z.string().min(1) }))
    .min(1)
    .max(mostHooks),
  tests: z.array(z.looseObject({})).min(1).max(mostTests),
});

/** Adds the hooks and tests in a model's answer to the app, and says what is wrong with the result, if anything. */
export function checkAnswer(source: DraftSource, answer: string): CheckedAnswer {
  const fenced = /^(`{3,})[^\n`]*\n([\s\S]*?)^\1/m.exec(answer)?.[2];
  const parsed = parseSource(fenced ?? answer);
  if (parsed.type === "malformed") return invalid(parsed.problems.map(({ message }) => `It is not YAML: ${message}`));

  const written = jsonOf(parsed.tree);
  const reason = valueAt(written, ["impossible"]);
  if (typeof reason === "string") return { type: "impossible", reason };

  // A model that knows app files may write the two lists where an app has them.
  const { data } = answerSchema.safeParse({
    hooks: valueAt(written, ["hooks"]) ?? valueAt(written, ["runtime", "hooks"]),
    tests: valueAt(written, ["tests"]) ?? valueAt(written, ["dev", "tests"]),
  });
  if (!data)
    return invalid([
      `The answer needs 1 to ${mostHooks} \`hooks\`, each with an \`id\`, and 1 to ${mostTests} \`tests\`.`,
    ]);

  const hooks = data.hooks as (JsonObject & { id: string })[];
  const changes = hooks.map((hook) => ({ type: "add_hook", hook }) as const);
  const tests = (data.tests as Json[]).map((test) => mapStrings(test, escapeBraces));
  const { yaml, app, ids, problems } = draftApp(source, changes, () => tests);
  const taken = hooks.filter(({ id }, index) => id !== (ids[index] ?? id));
  if (taken.length > 0) return invalid(taken.map(({ id }) => `The id \`${id}\` is in use. Choose another.`));
  if (!app || problems.length > 0) return invalid(problems);

  const tools = allToolsOf(app, source.lists);
  const tried = app.dev.tests.slice(-tests.length).flatMap((test) => hooksIn(dryRun(app, tools, readTest(test))));
  const untested = ids.filter((id) => !tried.some(({ type, hookId }) => type === "fired" && hookId === id));
  if (untested.length > 0) return invalid(untested.map((id) => `\`${id}\` fires in none of the tests.`));
  return { type: "valid", yaml };
}

function invalid(problems: string[]): CheckedAnswer {
  return { type: "invalid", problems };
}
