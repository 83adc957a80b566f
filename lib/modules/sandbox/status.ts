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
  const probe = await cachedProbe();
  if (probe.type === "sandboxed") return probe;

  const { host } = settings();
  const cause = `No sandbox can run here: ${probe.problem}.`;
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

type Probe = { type: "sandboxed"; program: string } | { type: "failed"; problem: string };

async function cachedProbe(): Promise<Probe> {
  const probes = shared("sandboxProbes", () => new Map<string | undefined, Probe>());
  const probe = probes.get(process.env.PATH) ?? (await trySandbox());
  probes.set(process.env.PATH, probe);
  return probe;
}

async function trySandbox(): Promise<Probe> {
  const program = findProgram("bwrap");
  if (!program) return { type: "failed", problem: "bubblewrap is not installed" };
  return promisify(execFile)(program, [...bubblewrapOptions({ roots: [] }), "true"]).then(
    (): Probe => ({ type: "sandboxed", program }),
    (error): Probe => {
      // Only bubblewrap's own refusal counts. A temporary error, such as a failed fork, must not turn the sandbox off.
      if (error.code !== 1) throw error;
      return { type: "failed", problem: String(error.stderr).trim().replace(/\.$/, "") || messageOf(error) };
    },
  );
}
