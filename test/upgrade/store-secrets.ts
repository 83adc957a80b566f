/**
 * Stores a credential and an app token, and prints the token. No route does that, so this runs inside the release's
 * checkout, with its settings, and calls its services. They are found by name, since folders move between releases.
 */
import { readdirSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

function importFrom(folder: string, name: string) {
  const file = readdirSync(folder, { recursive: true, encoding: "utf8" }).find((each) => path.basename(each) === name);
  if (!file) throw new Error(`This release has no ${name} in ${folder}.`);
  return import(pathToFileURL(path.resolve(folder, file)).href);
}

const [apiKey, appId] = process.argv.slice(2);
const owner = await (await importFrom("lib/services", "owner.ts")).findOwner();
const { saveCredential } = await importFrom("lib/services", "credentials.ts");
const { createToken } = await importFrom("lib/services", "tokens.ts");
await saveCredential(owner, { name: "MODEL_KEY", scope: "system_wide", apiKey });
console.log((await createToken(owner, { name: "Outside agent", appId })).token);
await (await importFrom("lib/store", "db.ts")).closeDb();
