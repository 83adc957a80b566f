import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { AgentProfile } from "@/lib/core/agents/adapter";
import { outsideTool } from "@/lib/core/agents/outside-tools";
import type { MachineRequest } from "@/lib/core/local/types";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { branchOf, linksOf } from "@/lib/host/machine-facts";

/** Reads a request's machine facts from disk. `knownProject` is the project that the session began in. */
export async function observe(agent: AgentProfile, request: MachineRequest, knownProject?: string) {
  const cwd = request.facts?.cwd ?? process.cwd();
  const home = homedir();
  const project = request.facts?.project ?? knownProject ?? repositoryOf(cwd, home) ?? cwd;
  const facts = { cwd, project, home, branch: await branchOf(cwd) } satisfies MachineFacts;
  if (request.type !== "call" && request.type !== "result") return facts;
  const { tool, params } = request;
  return { ...facts, links: await linksOf({ tool: outsideTool(tool, agent, params), params }, facts) };
}

/**
 * The root of the git repository around a folder. One that is the whole home folder, as for dotfiles, doesn't count.
 */
export function repositoryOf(folder: string, home: string): string | undefined {
  const parent = path.dirname(folder);
  if (folder === home || parent === folder) return undefined;
  return existsSync(path.join(folder, ".git")) ? folder : repositoryOf(parent, home);
}
