import { Counter, Histogram, Registry } from "prom-client";

/**
 * A new set of the counters and histograms, all at zero. Of their labels, only `app` and `model` have no fixed list of
 * values, and `lib/services/operations/metrics.ts` limits those.
 */
export function createMetrics() {
  const registry = new Registry();
  const counter = <Label extends string>(name: string, help: string, labelNames: Label[]) =>
    new Counter({ name, help, labelNames, registers: [registry] });
  return {
    registry,
    decisions: counter("sluice_decisions_total", "Decisions on tool calls.", ["app", "decision", "refuser"]),
    hookActions: counter("sluice_hook_actions_total", "Steps of hooks that have ended.", ["app", "outcome"]),
    turns: counter("sluice_turns_total", "Turns that have ended.", ["app", "outcome"]),
    runs: counter("sluice_runs_total", "Pipeline runs that have ended.", ["outcome"]),
    tokens: counter("sluice_model_tokens_total", "Tokens that model requests have used.", ["model", "type"]),
    budgetRefusals: counter("sluice_budget_refusals_total", "Model requests that a budget has stopped.", ["app"]),
    modelSeconds: new Histogram({
      name: "sluice_model_request_duration_seconds",
      help: "The time from sending a model request to the end of its reply.",
      labelNames: ["model", "outcome"],
      buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300],
      registers: [registry],
    }),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
