import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { blankSettings } from "./home";

/** Gives the run one folder for all its homes, and afterwards stops any Postgres that a crashed test left there. */
export default async function setUp() {
  const homes = await mkdtemp(path.join(tmpdir(), "sluice-test-"));
  Object.assign(process.env, blankSettings, {
    SLUICE_TEST_HOMES: homes,
    SLUICE_HOME: path.join(homes, "default"),
    SLUICE_LOG_LEVEL: process.env.SLUICE_LOG_LEVEL || "silent",
  });

  return async () => {
    for (const name of await readdir(homes)) {
      const { stopOrphan } = await import("../lib/host/cluster");
      await stopOrphan(path.join(homes, name));
    }
    await rm(homes, { recursive: true, force: true, maxRetries: 3 });
  };
}
