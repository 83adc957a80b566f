#!/usr/bin/env node
// Starts the commands that run beside an outside agent, from bundles that need no other package. An agent waits for
// this on every call, so it is CommonJS, which Node starts sooner, and it keeps V8's compiled code between runs.
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const bundles = path.join(root, "dist", "local-client");

async function main([command, ...args]) {
  const local = command === "hook" ? readLocalArguments(args) : undefined;
  if (command !== "background") buildIfStale();
  if (!local && command !== "background") return require(path.join(bundles, "commands.cjs")).run(__filename);

  const { client, saveCode } = loadHookBundle();
  if (!local) return client.background(args[0]);
  const event = await client.localHook(local.appId, local.agentId, __filename);
  // V8 compiles a function when it first runs, and a shell command runs the most of them.
  if (event?.type === "call" && event.args.command) saveCode();
}

/**
 * Parses exactly `hook APP [--agent AGENT] --local`. For anything else it returns undefined, and the full parser runs.
 */
function readLocalArguments(args) {
  const words = args.flatMap((word) => (word.startsWith("--agent=") ? word.split("=") : word));
  const [, agentId] = words.includes("--agent") ? words.splice(words.indexOf("--agent"), 2) : [];
  const [appId, ...others] = words.filter((word) => word !== "--local");
  return words.includes("--local") && /^[^-]/.test(appId ?? "") && others.length === 0 ? { appId, agentId } : undefined;
}

/** In a checkout, rebuilds the bundles if a source file has changed. An installed package has no sources. */
function buildIfStale() {
  const script = path.join(root, "scripts", "build-client.ts");
  if (!fs.existsSync(script)) return;
  const list = path.join(bundles, "sources.json");
  const builtAt = fs.statSync(list, { throwIfNoEntry: false })?.mtimeMs;
  const isOlder = (file) => fs.statSync(`${root}/${file}`, { throwIfNoEntry: false })?.mtimeMs <= builtAt;
  if (builtAt && JSON.parse(fs.readFileSync(list, "utf8")).every(isOlder)) return;
  const options = { cwd: root, stdio: ["ignore", 2, 2] };
  require("node:child_process").execFileSync(process.execPath, ["--import", "tsx", script], options);
}

function loadHookBundle() {
  const filename = path.join(bundles, "hook.cjs");
  const folder = path.join(require("node:os").homedir(), ".config", "sluice", "compiled");
  // V8 notices only a change in the source's length, so the name has the bundle's time.
  const file = path.join(folder, `${fs.statSync(filename).mtimeMs}-${process.version}`);
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  const source = `(function (module, require) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new (require("node:vm").Script)(source, { filename, cachedData });
  const loaded = {};
  script.runInThisContext()(loaded, require);

  const saveCode = () => {
    if (cachedData && !script.cachedDataRejected) return;
    // The answer has been given, and a cache that can't be written costs only time.
    try {
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { flush: true });
      fs.renameSync(`${file}.${process.pid}`, file);
    } catch {}
  };
  return { client: loaded.exports, saveCode };
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error);
  // Only exit code 2 makes an agent block its call.
  process.exitCode = process.argv[2] === "hook" ? 2 : 1;
});
