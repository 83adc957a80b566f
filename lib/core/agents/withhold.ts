import { type Json, mapStrings } from "@/lib/core/json";

const notice = "[Withheld: Sluice could not check this output for secrets.]";

/** An output with all its text replaced. An agent may ignore one of the wrong shape, and `type` tells shapes apart. */
export function withhold(output: Json): Json {
  return mapStrings(output, (text, path) => (text === "" || path.at(-1) === "type" ? text : notice));
}
