import { appSchema } from "./app";
import { followRenamedHook } from "./hooks/test-references";
import type { FileFormat } from "./reader/read-tree";
import { moveLegacyBlocks } from "./spellings/legacy-blocks";
import { variableFiller } from "./spellings/variables";

export const appDialect: FileFormat = {
  schema: appSchema,
  arrange: moveLegacyBlocks,
  fillerFor: variableFiller,
  dependentsOf: followRenamedHook,
  strictKeys: ["hooks", "capabilities", "behavior", "behaviour", "runtime", "execution", "tools", "security", "packs"],
};
