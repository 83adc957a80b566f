import { type Bench, call, median } from "./bench";

const itemSteps = [
  { id: "line", type: "template", template: "Kiln {{item}} is at temperature." },
  { id: "tell", toolName: "notify_user", args: { message: "{{steps.line.text}}" } },
];

/** What one item costs in a short loop and in the longest. The two take turns, so that both meet the same load. */
export async function pipelineLoops(bench: Bench, { samples = 3 } = {}) {
  async function timeItem(count: number): Promise<number> {
    const items = Array.from({ length: count }, (_, index) => index);
    const began = performance.now();
    const { data, error } = await call(bench, "POST", "/tools/run_tool_pipeline", {
      steps: [{ id: "each", type: "forEach", items, steps: itemSteps }],
    });
    if (error || data.steps[0].output.count !== count) throw new Error(error ?? "The loop left items out.");
    return (performance.now() - began) / count;
  }

  await timeItem(300);
  const [short, long]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < samples; sample++) {
    short.push(await timeItem(100));
    long.push(await timeItem(1000));
  }
  return {
    "An item in a loop of 100, ms": median(short),
    "An item in a loop of 1,000, ms": median(long),
    "An item in a loop of 1,000 ÷ one in a loop of 100": median(long) / median(short),
  };
}
