import { messageOf } from "@/lib/core/errors";
import { SetupError } from "@/lib/host/setup-error";

/**
 * Imports the code of a module or a channel adapter, which the compiler can't check, since the file is found by name.
 * `file` is its path in `lib/modules`, and `missingFrom` lists whatever has been declared and is not in it.
 */
export async function loadCode<Code>(file: string, load: () => Promise<Code>, missingFrom: (code: Code) => string[]) {
  let code: Code;
  try {
    code = await load();
  } catch (error) {
    throw new SetupError(`Could not load lib/modules/${file}. Create it, or fix this error: ${messageOf(error)}`);
  }
  const missing = missingFrom(code);
  if (missing.length === 0) return code;
  throw new SetupError(`lib/modules/${file} doesn't match its declaration. Add ${missing.join(" and ")}.`);
}
