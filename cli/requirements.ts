import path from "node:path";
import { clusterVersion, findPostgres, oldestPostgres } from "@/lib/host/find-postgres";
import { findProgram } from "@/lib/host/programs";
import { SetupError } from "@/lib/host/setup-error";
import { condaPrefix, installProgram } from "./install-program";

/** Installs Postgres if it is missing. A home that already has a cluster needs the major version that created it. */
export async function ensurePostgres(home?: string): Promise<void> {
  const major = home ? clusterVersion(home) : undefined;
  const name = `Postgres ${major ?? `${oldestPostgres} or later`}`;
  const packages = {
    conda: major ? `postgresql=${major}` : "postgresql",
    apt: major ? `postgresql-${major}` : "postgresql",
    brew: `postgresql@${major ?? 17}`,
  };
  if (await installProgram(name, packages, () => findPostgres(major))) return;
  throw new SetupError(
    `Sluice needs ${name}. Install it (\`sudo apt-get install ${packages.apt}\` or \`brew install ${packages.brew}\`), or set DATABASE_URL to one that is running.`,
  );
}

export async function ensureBubblewrap(): Promise<void> {
  const installed = path.join(condaPrefix("bubblewrap"), "bin");
  function isOnPath() {
    if (!findProgram("bwrap") && findProgram("bwrap", [installed])) process.env.PATH += path.delimiter + installed;
    return findProgram("bwrap");
  }

  if (process.platform !== "linux") {
    console.warn("Agents' commands have no sandbox here: bubblewrap runs only on Linux.");
  } else if (!(await installProgram("bubblewrap", { conda: "bubblewrap", apt: "bubblewrap" }, isOnPath))) {
    console.warn("Agents' commands have no sandbox until you install bubblewrap: sudo apt-get install bubblewrap");
  }
}
