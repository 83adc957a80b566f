// Fetches or compiles SQLite's driver, the one package whose install script Sluice runs.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { root } from "./run.js";

/** This file records a failed build, so that later starts don't try again. */
const tried = `${root}node_modules/.cache/sqlite-tried-${process.versions.modules}`;
/** Optimising takes minutes, and looking for warnings that are never shown takes half of the rest. */
export const quickFlags = { CFLAGS: "-O0 -Wno-all -Wno-extra", CXXFLAGS: "-O0" };

/** Most builds of Node come with their headers, which node-gyp would otherwise download. */
const nodeFolder = path.resolve(process.execPath, "../..");
const ownHeaders = existsSync(path.join(nodeFolder, "include/node/node.h")) && { npm_config_nodedir: nodeFolder };

/** The driver's folder. When Sluice is a project's dependency, that is beside Sluice's folder rather than inside it. */
function findDriver() {
  const folders = createRequire(import.meta.url).resolve.paths("better-sqlite3");
  return folders.map((folder) => path.join(folder, "better-sqlite3")).find(existsSync);
}

function loads() {
  return spawnSync(process.execPath, ["-e", "require('better-sqlite3')()"], { cwd: root }).status === 0;
}

export function needsSqlite() {
  return findDriver() !== undefined && !existsSync(tried) && !loads();
}

export function buildSqlite({ optimised = false } = {}) {
  const driver = findDriver();
  if (!driver) {
    console.warn("npm left SQLite's driver out. Install python3, make and a C++ compiler, then install Sluice again.");
    return false;
  }
  const wait = optimised ? "a few minutes" : "about half a minute";
  console.log(`Setting up SQLite's driver. If it must be compiled, this takes ${wait}, once.`);
  const env = { ...ownHeaders, ...process.env, JOBS: "max", ...(!optimised && quickFlags) };
  const { stderr } = spawnSync("npm", ["run", "install"], { cwd: driver, env, encoding: "utf8" });
  if (loads()) return true;
  mkdirSync(`${root}node_modules/.cache`, { recursive: true });
  writeFileSync(tried, stderr ?? "");
  console.warn(`SQLite's driver could not be built; ${tried} says why. All but SQLite databases will work.`);
  console.warn("To add them, install python3, make and a C++ compiler, and run `npm run sqlite`.");
  return false;
}

if (process.argv.includes("--again")) process.exit(buildSqlite({ optimised: true }) ? 0 : 1);
