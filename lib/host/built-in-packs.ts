import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { builtInPrefix, type PackText } from "@/lib/core/spec/pack/pack-library";
import { projectRoot } from "./project-root";

/** The packs that come with this release. `packs/git.yaml` is `sluice/git`. */
export async function readBuiltInPacks(): Promise<PackText[]> {
  const folder = path.join(projectRoot, "packs");
  const files = (await readdir(folder)).filter((file) => file.endsWith(".yaml")).sort();
  return Promise.all(
    files.map(async (name) => {
      const file = path.join(folder, name);
      return { name: builtInPrefix + path.parse(name).name, yaml: await readFile(file, "utf8"), file };
    }),
  );
}
