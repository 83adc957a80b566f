import type { Readable } from "node:stream";

const keptCharacters = 2000;

/** Drains a program's output, and gives the end of it when asked, to explain a failure. */
export function outputTailOf(output: Readable): () => string {
  let tail = "";
  output.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-keptCharacters);
  });
  return () => tail.trim();
}
