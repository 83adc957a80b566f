import { useQuery } from "@tanstack/react-query";
import { recordFirstStepAction } from "@/app/actions/first-steps";
import { fetchJson } from "@/components/data/fetch-json";
import { useAction } from "@/components/data/use-action";
import type { FirstStep, Guide } from "@/lib/core/first-steps";

const guideKey = ["first steps"];

export const stepWords: Record<FirstStep, { title: string; detail: string }> = {
  run: {
    title: "Run the example",
    detail: "Ask the demo agent to run a command, watch a hook log it, and come back here.",
  },
  open: { title: "Open its hook", detail: "See the event, the condition and the action, as a graph and as YAML." },
  change: {
    title: "Change it",
    detail: "Open the hook's action and change it, such as the path that it writes. Don't save yet.",
  },
  backtest: {
    title: "Backtest the change",
    detail: "Before you save, press Backtest to see what your change would have done to the calls so far.",
  },
  model: { title: "Add a real model", detail: "OpenAI, Anthropic, DeepSeek, Ollama or any compatible server." },
};

/**
 * The user's progress through the first steps, or null if they aren't shown. `rendered` is the server's initial value.
 */
export function useGuide(rendered?: Guide | null) {
  const { data } = useQuery({
    queryKey: guideKey,
    queryFn: async () => (await fetchJson<{ guide: Guide | null }>("/api/v1/first-steps")).guide,
    enabled: rendered !== null,
    staleTime: 0,
    gcTime: 0,
  });
  const { mutate: note } = useAction(recordFirstStepAction, { invalidates: [guideKey] });
  return { guide: data === undefined ? rendered : data, note };
}
