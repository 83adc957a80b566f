import path from "node:path";
import { fileURLToPath } from "node:url";
import { shared } from "./shared";

/**
 * Where Sluice's own files are, whatever the working directory. The CLI computes it first, and Next's bundles reuse
 * that value.
 */
export const projectRoot = shared("project-root", () => path.resolve(fileURLToPath(import.meta.url), "../../.."));
