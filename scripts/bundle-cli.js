// Bundles the command line and the worker, which Node then starts in a third of the time that it takes from TypeScript.
// It runs before every command in a checkout, so it is plain JavaScript, and loads esbuild only when it has work.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.js";

/** Both this and a package's `dist/cli` are as deep as lib/host, so that project-root.ts finds the same root. */
const checkoutFolder = path.join(root, ".cache", "cli");
const sourceList = path.join(checkoutFolder, "sources.json");
const hourMs = 3_600_000;

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** @param {import("esbuild").BuildOptions} options */
export async function bundleCli(options) {
  const { build } = await import("esbuild");
  return build({
    absWorkingDir: root,
    entryPoints: ["cli/main.ts", "cli/agent-events.ts"],
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20.19",
    ...options,
    metafile: true,
  });
}

/** The folder of a checkout's bundles. They are built again if a source file has changed. */
export async function checkoutBundles() {
  const builtAt = changedAt(sourceList);
  const isOlder = (file) => changedAt(path.join(root, file)) <= builtAt;
  if (builtAt && JSON.parse(readFileSync(sourceList, "utf8")).every(isOlder)) return checkoutFolder;

  const options = { outdir: checkoutFolder, write: false, sourcemap: true, sourcesContent: false };
  const { outputFiles, metafile } = await bundleCli(options);
  mkdirSync(checkoutFolder, { recursive: true });
  // Another command may be loading these files now. So each is replaced whole, and those that import the rest go last.
  const isEntry = ({ path: file }) => !/-[A-Z0-9]{8}\.js/.test(file);
  for (const file of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) replaceFile(file.path, file.contents);
  // Modules and channel adapters are imported by a pattern, so a new file in one of their folders may be a source.
  const folders = foldersIn(path.join(root, "lib/modules")).map((folder) => path.relative(root, folder));
  replaceFile(sourceList, JSON.stringify([...Object.keys(metafile.inputs), ...folders, "scripts/bundle-cli.js"]));

  for (const file of readdirSync(checkoutFolder).map((name) => path.join(checkoutFolder, name))) {
    if (changedAt(file) < Date.now() - hourMs) rmSync(file, { force: true });
  }
  return checkoutFolder;
}

/** A folder and every folder under it. */
export function foldersIn(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((entry) => path.join(folder, entry));
  return [folder, ...entries.filter((entry) => statSync(entry).isDirectory())];
}

function replaceFile(file, contents) {
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}
