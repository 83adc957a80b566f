import type { Readable } from "node:stream";

const keptCharacters = 2000;

/** Reads a program's output to its end, and returns a function that gives the last part, to explain a failure. */
export function outputTailOf(output: Readable): () => string {
  let tail = "";
  output.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-keptCharacters);
  });
  return () => tail.trim();
}
