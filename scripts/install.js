// Runs before anything is installed, so it is plain JavaScript and imports nothing from node_modules.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { root, run } from "./run.js";
import { buildSqlite, needsSqlite } from "./sqlite.js";

process.chdir(root);

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Sluice needs Node.js 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org.`);
  process.exit(1);
}

if (!packagesMatchLockfile()) {
  console.log("Installing packages. This takes a minute or two, once.");
  // The npm that runs this passes its own flags on, and may have been given `-g` or `--dry-run`.
  const here = ["--global=false", "--location=project", "--dry-run=false"];
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  run("npm", ["install", ...here, "--no-save", "--include=dev", "--ignore-scripts", ...quiet]);
}
if (prismaClientIsStale()) await import("./generate.js");
if (clientLibraryIsStale()) run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "client"]);
if (!process.argv.includes("--no-sqlite") && needsSqlite()) buildSqlite();

function packagesMatchLockfile() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([name, { version, optional, devOptional }]) =>
      name === "" || (installed[name] ? installed[name].version === version : optional || devOptional),
  );
}

function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

function prismaClientIsStale() {
  const schema = readdirSync("prisma/schema").map((name) => `prisma/schema/${name}`);
  return isOlder("lib/store/generated/client.ts", [...schema, "node_modules/prisma/package.json"]);
}

/** This is what a program imports as `sluice/client`. */
function clientLibraryIsStale() {
  const sources = readdirSync("client").filter((name) => name.endsWith(".ts"));
  return isOlder(
    "client/dist/index.js",
    sources.map((name) => `client/${name}`),
  );
}

function isOlder(built, sources) {
  const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return sources.some((file) => changedAt(file) > changedAt(built));
}
