#!/usr/bin/env node
// An agent waits for `sluice hook` on every call. So this is CommonJS, which Node starts sooner, and loads little else.
const { existsSync } = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const [command, appId, ...rest] = process.argv.slice(2);

/** @param {string} name One of the modules in cli/ that scripts/bundle-cli.js bundles. */
async function load(name) {
  // An installed package has no TypeScript, only the bundles.
  if (!existsSync(path.join(__dirname, "..", "cli", `${name}.ts`))) return import(`../dist/cli/${name}.js`);
  const { checkoutBundles } = await import("../scripts/bundle-cli.js");
  process.setSourceMapsEnabled(true);
  return import(pathToFileURL(path.join(await checkoutBundles(), `${name}.js`)).href);
}

const isPlain = rest.length === 0 || (rest.length === 2 && rest[0] === "--agent");
if (command === "hook" && appId && !appId.startsWith("-") && isPlain) {
  import("../cli/hook.js").then(({ hook }) => hook(appId, rest[1], () => load("agent-events")));
} else if (["hook", "connect", "disconnect", "doctor", "import"].includes(command)) {
  require("./sluice-client.cjs");
} else {
  load("main");
}
