import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { programs } from "./programs";

/** `hook` is plain `sluice hook`, which asks the server. `connect` is what `sluice connect` sets up. */
const allSetups = ["hook", "connect"];

export function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { setup: { type: "string" }, record: { type: "boolean" }, transcripts: { type: "boolean" } },
  });
  const [folder = "", ...named] = positionals;
  const agentIds = named.length > 0 ? named : Object.keys(programs);
  const setups = values.setup ? [values.setup] : allSetups;
  assert(
    folder && agentIds.every((id) => id in programs) && setups.every((setup) => allSetups.includes(setup)),
    `Give FOLDER [${Object.keys(programs).join("|")}]... [--setup ${allSetups.join("|")}] [--record] [--transcripts]`,
  );

  const modules = path.resolve(folder, "node_modules");
  const missing = agentIds.map((id) => programs[id].package).filter((name) => !existsSync(path.join(modules, name)));
  assert(missing.length === 0, `First run: npm install --ignore-scripts --prefix ${folder} ${missing.join(" ")}`);
  return { modules, agentIds, setups, record: values.record, transcripts: values.transcripts };
}
