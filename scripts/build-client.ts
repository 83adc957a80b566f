// Makes dist/local-client: the bundles that bin/sluice-client.cjs starts, and a package of them that has no dependencies.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, type Plugin } from "esbuild";
import { z } from "zod";
import manifest from "@/package.json" with { type: "json" };

const folder = "dist/local-client";
const librarySources = readdirSync("client")
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `client/${name}`);
const declarations = /lib.core.(catalog.[\w-]+|spec.field)\.ts$/;

/**
 * Building the catalog's zod schemas takes longer than a decision, which reads only the names beside them. So the
 * files that declare schemas are run here, and bundled as the data that they come to, without the schemas.
 */
const withoutSchemas: Plugin = {
  name: "without-schemas",
  setup(bundler) {
    bundler.onLoad({ filter: declarations }, async ({ path: file, suffix }) => {
      if (suffix || !loadsZod(file)) return undefined;
      const lines = Object.entries(await import(file)).map(([name, value]) =>
        typeof value === "function"
          ? `export { ${name} } from "./${path.basename(file)}?source";`
          : `export const ${name} = ${JSON.stringify(value, omitSchemas)};`,
      );
      return { contents: lines.join("\n") };
    });
    // No file of lib/core does anything on import, so one whose exports are unused is left out with all that it imports.
    bundler.onResolve({ filter: /^(@\/lib\/core\/|\.\/|zod$)/ }, async ({ path: name, pluginData, ...from }) => {
      if (pluginData || from.importer.includes("node_modules")) return undefined;
      const found = await bundler.resolve(name, { kind: from.kind, resolveDir: from.resolveDir, pluginData: true });
      return { ...found, sideEffects: false };
    });
  },
};

function loadsZod(file: string): boolean {
  return readFileSync(file, "utf8").includes('import { z } from "zod"');
}

function omitSchemas(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return this[key] instanceof z.ZodType || key === "description" ? undefined : value;
}

mkdirSync(folder, { recursive: true });
// Several hooks may start a build at once, so each works in its own folder and then moves whole files into place.
const staging = mkdtempSync(path.join(folder, "build-"));
const packed = path.join(staging, "package");
const built = (name: string) => path.join(packed, folder, name);
try {
  const hook = await bundle("cli/client/local-hook.ts", "hook.cjs");
  const commands = await bundle("cli/connect/standalone.ts", "commands.cjs");

  const { version, license, engines, type, exports } = manifest;
  const description = "Connects a coding agent to a Sluice server.";
  const bin = { sluice: "bin/sluice-client.cjs" };
  const own = { name: "sluice-client", version, description, license, engines, type, bin, exports };
  writeFileSync(path.join(packed, "package.json"), JSON.stringify(own, null, 2));
  for (const file of [bin.sluice, "LICENSE"]) cpSync(file, path.join(packed, file));
  // With `sluice/client` in it, a program can have that without the server's dependencies.
  const library = ["--project", "client", "--noCheck", "--outDir", path.join(packed, "client/dist")];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...library]);
  execFileSync("tar", ["-czf", "sluice-client.tgz", "package"], { cwd: staging });
  renameSync(path.join(staging, "sluice-client.tgz"), path.join(folder, "sluice-client.tgz"));

  const sources = new Set([...hook, ...commands, ...librarySources]);
  writeFileSync(built("sources.json"), JSON.stringify([...sources, bin.sluice, "scripts/build-client.ts"]));
  for (const name of ["hook.cjs", "commands.cjs", "sources.json"]) renameSync(built(name), path.join(folder, name));
} finally {
  rmSync(staging, { recursive: true });
}

async function bundle(entry: string, name: string, plugins = [withoutSchemas]): Promise<string[]> {
  const { metafile } = await build({
    ...{ entryPoints: [entry], outfile: built(name), plugins, bundle: true, minify: true, metafile: true },
    ...{ platform: "node", format: "cjs", target: "node20.19", mainFields: ["module", "main"] },
    alias: { "node:fs/promises": "./cli/client/blocking-fs.ts" },
    // lru-cache asks it only for the time, and touching it loads all of `node:perf_hooks`.
    define: { performance: "Date" },
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const included = inputs
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => file.split("?")[0] ?? "");
  const own = included.filter((file) => !file.includes("node_modules"));
  if (plugins.length === 0 || !included.some((file) => file.includes("node_modules/zod/"))) return own;

  // Code that builds schemas needs the real ones. A test fails on this, and a checkout still works meanwhile.
  const culprits = own.filter((file) => loadsZod(file) && !declarations.test(file)).join(", ");
  console.error(`${name} now loads zod, which makes every local decision slow. Move what it uses out of: ${culprits}`);
  return bundle(entry, name, []);
}
