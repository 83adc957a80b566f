import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { ItemPage } from "@/lib/core/events/run-view";
import { itemsByUrgency, viewOfItem } from "@/lib/core/events/view-run";
import type { Actor } from "@/lib/services/accounts/actor";
import { pageQuery, readPage } from "@/lib/services/paging";
import { runStateOf } from "./run-states";

export const itemsQuery = pageQuery.extend({
  /** The loop's path, such as `check` or `check[3].pages`. */
  step: z.string(),
  status: z.enum(["queued", "running", "waiting", "succeeded", "failed", "cancelled", "skipped"]).optional(),
});

/** A page of a loop's items, the failed ones first. A loop inside an item shows only its first results. */
export async function listLoopItems(
  actor: Actor,
  runId: string,
  { step, status, ...page }: z.output<typeof itemsQuery>,
): Promise<ItemPage> {
  const loop = (await runStateOf(actor, runId)).stepAt(step);
  if (loop?.state.kind !== "forEach") {
    throw new SluiceError("invalid", `This run has no loop at "${step}". Give a forEach step's \`path\` as \`step\`.`);
  }
  const { rows, hasMore } = await readPage(page, async ({ skip, take }) =>
    itemsByUrgency(loop, status).slice(skip, skip + take),
  );
  return { items: rows.map((item) => viewOfItem(item, { preview: true })), hasMore };
}
