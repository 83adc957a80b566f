import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { readApp } from "@/lib/core/spec/read-app";
import { projectRoot } from "@/lib/host/project-root";
import type { Actor } from "@/lib/services/accounts/actor";
import { createSession } from "@/lib/services/chats/sessions";
import { saveApp } from "./apps";

/** The example that a new user is shown first. */
export const firstExample = "shell-audit";

/** The one for someone who came to guard an agent that they already use. */
export const guardExample = "guard-my-coding-agent";

async function readExample(file: string) {
  const yaml = await readFile(file, "utf8");
  const { app, diagnostics } = readApp(yaml);
  if (!app) throw new Error(`${file} is not a valid app: ${diagnostics[0]?.message}`);

  const { app_id: appId, name, description } = app.app;
  const [hook] = app.runtime.hooks;
  return {
    ...{ appId, name, description, yaml },
    hook: hook && { event: hook.on, action: hook.action.type },
    packs: app.runtime.packs.map(({ use }) => use),
    hasAgents: app.agents.length > 0,
  };
}

export async function listExamples() {
  const folder = path.join(projectRoot, "examples");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".yaml"));
  const examples = await Promise.all(names.map((name) => readExample(path.join(folder, name))));
  const rank = ({ appId }: { appId: string }) => [guardExample, firstExample].indexOf(appId);
  return examples.sort((a, b) => rank(b) - rank(a));
}

/**
 * Saves an example as an app, and opens a chat with it. An app that already has its id is used unchanged. An example
 * that only guards outside agents has no chat.
 */
export async function startExample(actor: Actor, appId: string): Promise<{ sessionId?: string }> {
  const example = (await listExamples()).find((each) => each.appId === appId);
  if (!example) throw new SluiceError("not_found", `There is no example "${appId}". Reload the page to see them all.`);

  await saveApp(actor, { yaml: example.yaml, replaces: "none" }).catch((error) => {
    if (!isSluiceError(error) || error.code !== "conflict") throw error;
  });
  return example.hasAgents ? { sessionId: (await createSession(actor, { appId })).id } : {};
}
