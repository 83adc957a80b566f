import type { Diagnostic } from "@/lib/core/errors";
import { isObject, type JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import type { AppCheck } from "@/lib/core/spec/checks/findings";
import { withException } from "@/lib/core/spec/hooks/exceptions";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { subtreeAt, type Tree } from "@/lib/core/spec/reader/tree";
import { appFactsOf, valueAsTyped } from "@/lib/core/spec/spellings/variables";
import { readPackCached } from "./cached-pack";
import { checkHookIds, checkPackInApp, checkUse, reportInPack } from "./check-use";
import { type ChosenPack, choosePacks } from "./choose-packs";
import type { PackHeader } from "./pack";
import type { PackLibrary } from "./pack-library";
import { withPacksRedaction } from "./pack-redaction";
import { shortHookId } from "./read-pack";

/** A pack as it acts in one app. */
export type AppliedPack = PackHeader & {
  /** Unset for a file or a draft that has not been saved. */
  version?: number;
  isPinned: boolean;
  mode: Hook["mode"];
  /**
   * The pack's hooks, with the app's parameters filled in and ids of the form `PACK/HOOK`. Those in `except` are
   * disabled.
   */
  hooks: Hook[];
  security: Pick<App["security"], "redact_secrets">;
};

interface Applying {
  library: PackLibrary;
  /** The app's file, for the values in `with` as they were typed. */
  tree: Tree;
  /** The app was saved with these same packs, so they are not checked again. */
  isStored: boolean;
}

/** Adds an app's packs, and the redaction that they enable. Problems are reported where the app lists the pack. */
export function applyPacks(check: AppCheck, applying: Applying): App {
  const { app } = check;
  const chosen = choosePacks(app.runtime.packs, applying.library, check);
  const packs = chosen.flatMap((each) => applyPack(each, check, applying) ?? []);
  if (!applying.isStored) checkHookIds(packs, check);
  return { ...app, packs, security: withPacksRedaction(packs, check) };
}

function applyPack(chosen: ChosenPack, check: AppCheck, { tree, isStored }: Applying): AppliedPack | undefined {
  const { text, use, path, isRequired, isPinned } = chosen;
  const given = use && subtreeAt(tree, [...path, "with"]);
  const typed = given && valueAsTyped(given);
  const params: JsonObject = isObject(typed) ? typed : {};
  const inputs = { params, app: appFactsOf(tree) };
  // A saved pack passed the checks when it was saved. Only the values that this app gives it are new.
  const isTrusted = isStored || (text.version !== undefined && Object.keys(params).length === 0);
  const { pack, diagnostics, canonical } = readPackCached(text.yaml, { ...inputs, isStored: isTrusted });
  if (!pack || !canonical) {
    for (const error of diagnostics.filter(isError)) reportInPack(chosen, error, check);
    return undefined;
  }

  const { app, ...header } = pack;
  const omitted = new Set(use?.except.map((id) => shortHookId(id, text.name)));
  const mode = use?.mode ?? "enforce";
  const hooks = app.runtime.hooks.map(
    (hook): Hook => ({
      ...hook,
      id: `${text.name}/${hook.id}`,
      condition: (use?.exceptions ?? [])
        .filter((exception) => shortHookId(exception.hook, text.name) === hook.id)
        .reduce((condition, exception) => withException(condition, exception), hook.condition),
      enabled: hook.enabled && !omitted.has(hook.id),
      mode: mode === "watch" ? mode : hook.mode,
      required: isRequired,
    }),
  );
  if (!isStored) {
    checkUse(chosen, pack, canonical, check);
    checkPackInApp(chosen, hooks, canonical, check);
  }
  return { ...header, required: isRequired, version: text.version, isPinned, mode, hooks, security: app.security };
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
