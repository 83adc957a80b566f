/** An id for a new hook, from the words that say what it does. */
export function hookIdOf(...words: string[]): string {
  const slugs = words.map(
    (word) =>
      word
        .toLowerCase()
        .replace(/^\w+:\/\//, "")
        .match(/[a-z\d]+/g)
        ?.slice(0, 3) ?? [],
  );
  return slugs.flat().join("-");
}

/** How a drafted hook's notice to the model begins. The forgetful demo model looks for it. */
export const leaveToHookStart = "A hook now does the following, so don't do it yourself:";

/** The message that tells the model not to take a step which a hook now takes. */
export function leaveToHook(step: string): string {
  return `${leaveToHookStart} ${step}.`;
}
