import { AggregatorRegistry, Gauge } from "prom-client";
import { limits } from "@/lib/core/limits";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { saveCounts } from "@/lib/store/usage/counts";
import { createMetrics } from "@/lib/store/usage/metrics";
import { countPostponed } from "@/lib/store/workers/postponed";
import { readQueueState } from "@/lib/store/workers/queue";
import { workerLoad } from "@/lib/store/workers/workers";

interface Sample {
  metric: string;
  /** prom-client's word for the name of one series. */
  metricName: string;
  labels: Record<string, string | number>;
  value: number;
}

/** The metrics of the whole installation. They come from the database, so every server gives the same answer. */
export async function readMetrics(actor: Actor) {
  requireAdmin(actor, "read the metrics");
  await saveCounts();
  const oldestFirst = await db().$queryRaw<Sample[]>`
    SELECT metric, series AS "metricName", labels, value FROM metric_totals ORDER BY created_at, series, labels`;
  const samples = inTextOrder(withBoundedLabels(oldestFirst));
  const declared = await createMetrics().registry.getMetricsAsJSON();
  const registry = AggregatorRegistry.aggregate([
    declared.map((each) => ({ ...each, values: samples.filter(({ metric }) => metric === each.name) })),
  ]);

  const gauge = (name: string, help: string, value: number) =>
    new Gauge({ name, help, registers: [registry] }).set(value);
  const [queue, load, postponed] = await Promise.all([readQueueState(), workerLoad(), countPostponed()]);
  gauge("sluice_queue_depth", "Jobs that are due and have not ended.", queue.depth);
  gauge("sluice_queue_oldest_age_seconds", "How long the oldest of those jobs has waited.", queue.oldestSeconds);
  gauge("sluice_workers", "Worker processes that are alive.", load.workers);
  gauge("sluice_active_streams", "Chats and runs that workers have under way.", load.streams);
  gauge("sluice_postponed_streams", "Chats and runs that wait because their person has no free slot.", postponed);
  return registry;
}

/**
 * Limits the values of the `app` and `model` labels. The first to be seen keep their names and the rest become
 * "(other)", so a series never changes its meaning or goes down.
 */
function withBoundedLabels(oldestFirst: Sample[]): Sample[] {
  const named = { app: new Set(), model: new Set() };
  return oldestFirst.map((sample) => {
    const labels = { ...sample.labels };
    for (const [label, values] of Object.entries(named)) {
      if (!(label in labels)) continue;
      if (values.size < limits.metricLabelValues) values.add(labels[label]);
      if (!values.has(labels[label])) labels[label] = "(other)";
    }
    return { ...sample, labels };
  });
}

/** Prometheus wants the lines of one histogram together, with its buckets in rising order. */
function inTextOrder(samples: Sample[]): Sample[] {
  const keyed = samples.map((sample) => {
    const { le, ...labels } = sample.labels;
    const bound = typeof le === "number" ? le : Number.MAX_VALUE;
    return { sample, bound, series: JSON.stringify(labels) + sample.metricName };
  });
  return keyed.sort((a, b) => a.series.localeCompare(b.series) || a.bound - b.bound).map(({ sample }) => sample);
}
