#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [command, appId, ...rest] = process.argv.slice(2);

/** @param {string} name A module in cli/ that scripts/build-package.ts also builds. */
async function load(name) {
  const source = new URL(`../cli/${name}.ts`, import.meta.url);
  // An installed package has no TypeScript, only what that script made of it.
  if (!existsSync(source)) return import(`../dist/cli/${name}.js`);
  const { register } = await import("tsx/esm/api");
  register({ tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)) });
  return import(source.href);
}

// An agent waits for `sluice hook` on every call, so it loads nothing else.
const isPlain = rest.length === 0 || (rest.length === 2 && rest[0] === "--agent");
if (command === "hook" && appId && !appId.startsWith("-") && isPlain) {
  await (await import("../cli/hook.js")).hook(appId, rest[1], () => load("agent-events"));
} else if (["hook", "connect", "disconnect", "doctor"].includes(command)) {
  await import("./sluice-client.cjs");
} else {
  await load("main");
}
