import { parse } from "unbash";
import { bash } from "@/lib/core/catalog/shell";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { median } from "./bench";

const facts = { cwd: "/home/dev/app", branch: "main" };
const commands = [
  "npm test -- --run src/cart.test.ts 2>&1 | tail -n 40",
  'git add -A && git commit -m "Round prices once" && git push -u origin HEAD',
  "cd packages/api && grep -rn 'createOrder' src --include='*.ts' | head -20",
  "find . -name '*.log' -mtime +7 -exec rm {} +",
  "cat > notes/plan.md <<'END'\n# Plan\n\nMove the tax rules.\nEND",
];
const rounds = 21;
const passes = 400;

/** Working out what a usual command does, against only parsing it. The two take turns, so that both meet the same load. */
export async function readCommand() {
  const parsing: number[] = [];
  const reading: number[] = [];
  for (let round = 0; round < rounds; round++) {
    parsing.push(microsecondsEach((command) => parse(command)));
    // A meaning is remembered by its `params` object, so each call gets a new one.
    reading.push(microsecondsEach((command) => meaningOf({ tool: bash, params: { command } }, facts)));
  }
  return {
    "parsing, µs": median(parsing),
    "reading, µs": median(reading),
    "reading ÷ parsing": median(reading) / median(parsing),
  };
}

function microsecondsEach(work: (command: string) => unknown): number {
  const start = performance.now();
  for (let pass = 0; pass < passes; pass++) for (const command of commands) work(command);
  return ((performance.now() - start) * 1000) / (passes * commands.length);
}
