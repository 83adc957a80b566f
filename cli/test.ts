import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { runTest } from "@/lib/core/simulation/run-test";
import { appDialect } from "@/lib/core/spec/app-dialect";
import { rangeOf } from "@/lib/core/spec/edit/outline";
import { packDialect } from "@/lib/core/spec/pack/pack-dialect";
import { counted } from "@/lib/core/text";
import { printDiagnostic, readSourceFiles, type SourceFile } from "./source-file";

export async function test(files: string[]): Promise<void> {
  if (!runTests(await readSourceFiles(files))) process.exitCode = 1;
}

/** Returns whether the files pass. */
export function runTests(sources: SourceFile[]): boolean {
  const counts = { passed: 0, failed: 0, invalid: 0 };
  for (const { file, text, pack, pipeline, diagnostics, ...source } of sources) {
    if (pipeline) continue;
    const app = pack?.app ?? source.app;
    if (!app) {
      for (const error of diagnostics.filter(({ severity }) => severity === "error")) printDiagnostic(file, error);
      counts.invalid++;
      continue;
    }
    if (app.dev.tests.length === 0)
      console.error(`${file} has no tests. Add some under ${pack ? "tests" : "dev.tests"}.`);
    const tools = allToolsOf(app);
    const dialect = pack ? packDialect : appDialect;
    for (const [index, each] of app.dev.tests.entries()) {
      const failures = runTest(app, tools, each);
      const verdict = failures.length === 0 ? "passed" : "failed";
      counts[verdict]++;
      console.log(`${file}:${rangeOf(text, ["dev", "tests", index], dialect)?.line}: ${verdict}: ${each.name}`);
      for (const failure of failures) console.log(`  ${failure}`);
    }
  }

  const unread = counts.invalid > 0 ? ` Couldn't test ${counted(counts.invalid, "invalid file")}.` : "";
  console.error(
    `Ran ${counted(counts.passed + counts.failed, "test")}: ${counts.passed} passed, ${counts.failed} failed.${unread}`,
  );
  return counts.failed + counts.invalid === 0;
}
