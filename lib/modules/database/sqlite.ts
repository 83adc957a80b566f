import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { SluiceError } from "@/lib/core/errors";
import { projectRoot } from "@/lib/host/project-root";
import { outputTailOf } from "@/lib/modules/sandbox/output-tail";
import { startUnconfined } from "@/lib/modules/sandbox/start-program";
import { untilAborted } from "@/lib/modules/until-aborted";
import type { Job, StatementResult } from "./job";

const unbuilt =
  "SQLite's driver isn't built on this server. Install python3, make and a C++ compiler, then run `npm run sqlite` in Sluice's folder.";

export async function runOnSqlite(job: Job, signal: AbortSignal): Promise<StatementResult[]> {
  if (!job.readonly) await mkdir(path.dirname(job.address), { recursive: true });
  else if (!existsSync(job.address)) {
    throw new SluiceError(
      "not_found",
      `There is no database at ${job.address}. Put the file there, or write to it first.`,
    );
  }
  const script = path.join(projectRoot, "lib/modules/database/sqlite-process.js");
  const program = await startUnconfined([process.execPath, script], { cwd: projectRoot, env: {} });
  const outputTail = outputTailOf(program.stderr);
  program.stdin.end(JSON.stringify({ ...job, statements: job.statements.map(withTaggedIntegers) }));
  const [output, code] = await untilAborted(Promise.all([text(program.stdout), program.ended]), signal).finally(
    program.stop,
  );
  if (code !== 0)
    throw new SluiceError("failed", `SQLite stopped with exit code ${code}. Ask for less. ${outputTail()}`);

  const { answers, error }: { answers?: StatementResult[]; error?: string } = JSON.parse(output);
  if (answers) return answers;
  throw error === undefined ? new SluiceError("not_set_up", unbuilt) : new SluiceError("failed", `SQLite: ${error}`);
}

/** The program is plain Node, whose JSON would round a big integer, so it gets one as `{integer: digits}`. */
function withTaggedIntegers({ text, values }: Job["statements"][number]) {
  return { text, values: values.map((value) => (typeof value === "bigint" ? { integer: String(value) } : value)) };
}
