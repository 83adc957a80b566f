import { agentSpawn } from "./agent-spawn";
import { channels } from "./channels";
import { database } from "./database";
import { filesystem } from "./filesystem";
import { http } from "./http";
import { lsp } from "./lsp";
import { mcp } from "./mcp";
import { memory } from "./memory";
import { pipelines } from "./pipelines";
import { preview } from "./preview";
import { shell } from "./shell";
import type { ModuleDeclaration } from "./tool";
import { web } from "./web";
import { workspace } from "./workspace";

/** Every module that Sluice has. The code of each is in `lib/modules/ID/implementation.ts`. */
export const moduleDeclarations: ModuleDeclaration[] = [
  shell,
  workspace,
  filesystem,
  memory,
  preview,
  agentSpawn,
  pipelines,
  lsp,
  database,
  mcp,
  channels,
  http,
  web,
];

export const everyTool = moduleDeclarations.flatMap(({ tools }) => tools);

export function findModule(name: string): ModuleDeclaration | undefined {
  return moduleDeclarations.find((module) => module.id === name || module.aliases?.includes(name));
}
