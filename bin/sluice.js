#!/usr/bin/env node
// An agent waits for `sluice hook` on every call. So this is CommonJS, which Node starts sooner, and loads little else.
const { existsSync } = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const [command, appId, ...rest] = process.argv.slice(2);

/** @param {string} name A module in cli/ that scripts/build-package.ts also builds. */
async function load(name) {
  const source = path.join(__dirname, "..", "cli", `${name}.ts`);
  // An installed package has no TypeScript, only what that script made of it.
  if (!existsSync(source)) return import(`../dist/cli/${name}.js`);
  const { register } = await import("tsx/esm/api");
  register({ tsconfig: path.join(__dirname, "..", "tsconfig.json") });
  return import(pathToFileURL(source).href);
}

const isPlain = rest.length === 0 || (rest.length === 2 && rest[0] === "--agent");
if (command === "hook" && appId && !appId.startsWith("-") && isPlain) {
  import("../cli/hook.js").then(({ hook }) => hook(appId, rest[1], () => load("agent-events")));
} else if (["hook", "connect", "disconnect", "doctor", "import"].includes(command)) {
  require("./sluice-client.cjs");
} else {
  load("main");
}
