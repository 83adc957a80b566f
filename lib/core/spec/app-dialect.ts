import { appSchema } from "./app";
import { followRenamedHook } from "./hooks/test-references";
import type { Dialect } from "./reader/read-tree";
import { moveLegacyBlocks } from "./spellings/legacy-blocks";
import { variableFiller } from "./spellings/variables";

export const appDialect: Dialect = {
  schema: appSchema,
  arrange: moveLegacyBlocks,
  fillerFor: variableFiller,
  dependentsOf: followRenamedHook,
  strictKeys: ["hooks", "capabilities", "behavior", "behaviour", "runtime", "execution", "tools", "security", "packs"],
};
