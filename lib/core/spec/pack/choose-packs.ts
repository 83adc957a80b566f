import type { Path } from "@/lib/core/json";
import type { Findings } from "@/lib/core/spec/checks/findings";
import { nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { readPackCached } from "./cached-pack";
import type { PackLibrary, PackText } from "./pack-library";
import { type PackUse, parsePackReference } from "./pack-use";

/** A pack that applies to an app. */
export interface ChosenPack {
  text: PackText;
  isRequired: boolean;
  isPinned: boolean;
  /** How the app uses it. Unset for a required pack, which is the same in every app. */
  use?: PackUse;
  /** Where the app lists it, or the app's own block for a required pack that it doesn't list. */
  path: Path;
}

/** Finds the text of each pack that applies to an app: the required ones by name, then those that it lists. */
export function choosePacks(uses: PackUse[], library: PackLibrary, findings: Findings): ChosenPack[] {
  const required = library.texts
    .filter(({ yaml, isPinned }) => !isPinned && readPackCached(yaml, { isStored: true }).pack?.required)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((text): ChosenPack => ({ text, isRequired: true, isPinned: false, path: ["app"] }));

  const seen = new Set<string>();
  const listed = uses.flatMap((use, index): ChosenPack[] => {
    const path = ["runtime", "packs", index];
    const { name, pin } = parsePackReference(use.use);
    if (seen.has(name)) {
      findings.error([...path, "use"], `The pack ${quoted(name)} is listed twice. Keep one.`);
      return [];
    }
    seen.add(name);

    const forced = required.find(({ text }) => text.name === name);
    if (forced) {
      forced.path = path;
      refuseChanges(use, path, findings);
      return [];
    }
    const text = findText(use, library, [...path, "use"], findings);
    return text ? [{ text, isRequired: false, isPinned: pin !== undefined, use, path }] : [];
  });
  return [...required, ...listed];
}

function refuseChanges(use: PackUse, path: Path, findings: Findings): void {
  const { name, pin } = parsePackReference(use.use);
  const refuse = (key: string, change: string, remedy: string) =>
    findings.error([...path, key], `${quoted(name)} is required, so no app can ${change}. Remove ${remedy}.`);
  if (pin !== undefined) refuse("use", "pin a version of it", `\`@${pin}\``);
  if (Object.keys(use.with).length > 0) refuse("with", "set its parameters", "`with`");
  if (use.except.length > 0) refuse("except", "leave its hooks out", "`except`");
  if (use.exceptions?.length) refuse("exceptions", "make exceptions to it", "`exceptions`");
  if (use.mode === "watch") refuse("mode", "run it in watch mode", "`mode`");
}

function findText({ use }: PackUse, library: PackLibrary, path: Path, findings: Findings): PackText | undefined {
  const { name, pin } = parsePackReference(use);
  const versions = library.texts.filter((text) => text.name === name);
  const current = versions.find(({ isPinned }) => !isPinned);
  const found = pin === undefined ? current : versions.find(({ version }) => version === pin);
  if (found) return found;

  if (current && library.isOffline) {
    findings.warn(path, `Only the server has version ${pin} of ${quoted(name)}, so this was checked with its file.`);
    return current;
  }
  if (current) {
    const latest = current.version === undefined ? "" : ` Its latest is ${current.version}.`;
    findings.error(path, `The pack ${quoted(name)} has no version ${pin}.${latest}`);
    return undefined;
  }
  const names = library.names ?? library.texts.map((text) => text.name);
  const meant = nearest(name, names) ?? names.find((each) => each.endsWith(`/${name}`));
  const remedy = library.isOffline ? "Give its file along with this one." : "See Packs for the ones that exist.";
  findings.error(path, `There is no pack ${quoted(name)}. ${meant ? `Did you mean ${quoted(meant)}?` : remedy}`);
  return undefined;
}
