// Makes dist/, which an installed package runs: neither Next nor tsx compiles TypeScript under node_modules.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { build } from "esbuild";
import { buildPages } from "@/cli/build";
import manifest from "@/package.json" with { type: "json" };
import { bundleCli } from "./bundle-cli.js";

const built = ".next";
const web = "dist/web";
/** What Next writes for its own next build, or for a debugger, and never serves. */
const unserved = /^\/(cache|dev|build|types|diagnostics|node_modules|trace[^/]*)$|\.(map|nft\.json)$/;

// The built pages contain the name of their folder, so a package is always built into the default one.
process.env.NEXT_DIST_DIR = built;
await buildPages({ dev: false });
console.log("Bundling the command line.");
rmSync("dist", { recursive: true, force: true });
await import("./build-client");
requireDependencies([...(await bundleCommands()), ...(await copyPages())]);

/** Returns the modules that it leaves to be installed. */
async function bundleCommands(): Promise<string[]> {
  // Only a checkout builds pages.
  const { metafile } = await bundleCli({ outdir: "dist/cli", external: ["./cli/build.ts"] });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return imports.filter((each) => each.external && !each.path.startsWith(".")).map((each) => each.path);
}

/** Returns the modules that it leaves to be installed. */
async function copyPages(): Promise<string[]> {
  const copy = path.join(web, ".next");
  cpSync(built, copy, { recursive: true, filter: (file) => !unserved.test(file.slice(built.length)) });
  cpSync("public", path.join(web, "public"), { recursive: true });
  const define = { "process.env.NEXT_DIST_DIR": JSON.stringify(built) };
  await build({ entryPoints: ["next.config.ts"], outdir: web, format: "esm", define });

  // Turbopack imports an external package as NAME-HASH, through a link that a tarball would drop.
  const aliases = linksIn(path.join(built, "node_modules"));
  const nameOf = (alias: string) => alias.replace(/-[0-9a-f]{16}$/, "");
  for (const name of readdirSync(path.join(copy, "server"), { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".js")) continue;
    const file = path.join(copy, "server", name);
    const code = readFileSync(file, "utf8");
    writeFileSync(
      file,
      aliases.reduce((text, alias) => text.replaceAll(alias, nameOf(alias)), code),
    );
  }
  return aliases.map(nameOf);
}

function linksIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder).flatMap((name) =>
    name.startsWith("@") ? linksIn(path.join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  );
}

/** A checkout also has the devDependencies, so no test there would miss one. */
function requireDependencies(modules: string[]): void {
  const installed = { ...manifest.dependencies, ...manifest.optionalDependencies };
  const packages = modules.filter((name) => !isBuiltin(name)).map((name) => name.replace(/^((@.+?\/)?[^/]+).*/, "$1"));
  const missing = [...new Set(packages)].filter((name) => !(name in installed));
  if (missing.length > 0) throw new Error(`The server imports ${missing.join(", ")}. List each in "dependencies".`);
}
