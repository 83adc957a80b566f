import type { ModuleId } from "@/lib/core/catalog/modules";
import { agentSpawnModule } from "./agent-spawn";
import { channelsModule } from "./channels/channels";
import { databaseModule } from "./database/database";
import { filesystemModule } from "./filesystem/filesystem";
import { httpModule } from "./http";
import { lspModule } from "./lsp/lsp";
import { mcpModule } from "./mcp/mcp";
import { memoryModule } from "./memory";
import type { ModuleImplementation } from "./module";
import { pipelinesModule } from "./pipelines/pipelines";
import { previewModule } from "./preview";
import { shellModule } from "./shell/shell";
import { webModule } from "./web";
import { workspaceModule } from "./workspace/workspace";

/** The code behind each declared module. It is listed apart from the declarations because the browser loads those. */
export const moduleImplementations: ModuleImplementation[] = Object.values({
  shell: shellModule,
  workspace: workspaceModule,
  filesystem: filesystemModule,
  memory: memoryModule,
  preview: previewModule,
  agent_spawn: agentSpawnModule,
  pipelines: pipelinesModule,
  lsp: lspModule,
  database: databaseModule,
  mcp: mcpModule,
  channels: channelsModule,
  http: httpModule,
  web: webModule,
} satisfies { [Id in ModuleId]: { id: Id } });
