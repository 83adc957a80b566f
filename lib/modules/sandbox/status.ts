import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf } from "@/lib/core/errors";
import { findProgram } from "@/lib/host/programs";
import { settings } from "@/lib/host/settings";
import { shared } from "@/lib/host/shared";
import { bubblewrapOptions } from "./bubblewrap";

/** `message` is for the user: what is missing, what follows from that, and what to do. */
type SandboxStatus =
  | { type: "sandboxed"; program: string }
  | { type: "unsandboxed"; message: string }
  | { type: "refused"; message: string };

export async function sandboxStatus(): Promise<SandboxStatus> {
  const trial = await rememberedTrial();
  if (trial.type === "sandboxed") return trial;

  const { host } = settings();
  const cause = `No sandbox can run here: ${trial.problem}.`;
  const fix = "Run Sluice on Linux, with bubblewrap and user namespaces";
  if (process.env.SLUICE_ALLOW_UNSANDBOXED === "true" || /^(localhost|::1|127(\.\d+){3})$/.test(host)) {
    return { type: "unsandboxed", message: `${cause} Commands can do all that Sluice's own user can. ${fix}.` };
  }
  return {
    type: "refused",
    message:
      `${cause} Since this server listens on ${host}, it refuses commands. ` +
      `${fix}, or set SLUICE_ALLOW_UNSANDBOXED=true to run them without a sandbox.`,
  };
}

type Trial = { type: "sandboxed"; program: string } | { type: "failed"; problem: string };

async function rememberedTrial(): Promise<Trial> {
  const trials = shared("sandboxTrials", () => new Map<string | undefined, Trial>());
  const trial = trials.get(process.env.PATH) ?? (await trySandbox());
  trials.set(process.env.PATH, trial);
  return trial;
}

async function trySandbox(): Promise<Trial> {
  const program = findProgram("bwrap");
  if (!program) return { type: "failed", problem: "bubblewrap is not installed" };
  return promisify(execFile)(program, [...bubblewrapOptions({ roots: [] }), "true"]).then(
    (): Trial => ({ type: "sandboxed", program }),
    (error): Trial => {
      // Only bubblewrap's own refusal counts. A temporary error, such as a failed fork, must not turn the sandbox off.
      if (error.code !== 1) throw error;
      return { type: "failed", problem: String(error.stderr).trim().replace(/\.$/, "") || messageOf(error) };
    },
  );
}
