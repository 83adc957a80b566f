import { checkOfWebhook } from "@/lib/core/catalog/inbound-check";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { isObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { declaredOnly, resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import type { Webhook } from "@/lib/core/spec/pipeline/webhook";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { storable } from "@/lib/core/text";
import { Secrets } from "@/lib/engine/context/secrets";
import { type InboundRequest, readBody } from "@/lib/modules/channels/inbound";
import { deliveryIdOf, receiver as webhookReceiver } from "@/lib/modules/channels/webhook/receiver";
import type { Actor } from "@/lib/services/accounts/actor";
import { type Db, db } from "@/lib/store/db";
import { idFor } from "@/lib/store/id-for";
import { lockName } from "@/lib/store/locks";
import { insertRun } from "@/lib/store/pipelines/runs";
import { loadSaved, type SavedHead, textOf } from "@/lib/store/pipelines/saved-pipelines";

interface Candidate extends SavedHead {
  webhook: Webhook;
  appId: string;
  isOfAdmin: boolean;
}

/**
 * Starts a run for a request to a pipeline's webhook, or gives the run that an earlier delivery of it started. `signIn`
 * authenticates the sender, and is called only if the webhook has no secret of its own.
 */
export async function receiveForPipeline(
  idOrName: string,
  request: InboundRequest,
  signIn: () => Promise<Actor>,
): Promise<{ runId: string }> {
  const saved = await authenticate(request, await candidatesFor(storable(idOrName)), signIn);
  const body = readBody(request);
  const deliveryId = deliveryIdOf(request, body);
  const deliveryKey = deliveryId && idFor("key", `${saved.id}/${deliveryId}`);
  // A redelivery gets its run even if the pipeline has since been given other inputs.
  const earlier = deliveryKey && (await runOfDelivery(db(), deliveryKey));
  if (earlier) return earlier;

  const { pipeline, run } = await loadSaved(saved);
  const { payload } = body;
  if (pipeline.inputs && !isObject(payload)) throw new SluiceError("invalid", "Send the inputs as a JSON object.");
  // A sender such as GitHub can't be told to leave fields out.
  const inputs = resolveInputs(pipeline.inputs, isObject(payload) ? declaredOnly(pipeline.inputs, payload) : {});
  return db().$transaction(async (tx) => {
    if (deliveryKey) await lockName(tx, deliveryKey);
    const meanwhile = deliveryKey && (await runOfDelivery(tx, deliveryKey));
    return meanwhile || { runId: await insertRun(tx, { ...run, inputs, trigger: "webhook" }, deliveryKey) };
  });
}

async function runOfDelivery(client: Db, deliveryKey: string) {
  const since = new Date(Date.now() - limits.redeliveryDays * 86_400_000);
  const run = await client.run.findFirst({ where: { deliveryKey, createdAt: { gt: since } }, select: { id: true } });
  return run && { runId: run.id };
}

/**
 * The pipelines with a webhook that have this id or name. Names are unique only for each user, so there may be several.
 */
async function candidatesFor(idOrName: string): Promise<Candidate[]> {
  const rows = await db().pipeline.findMany({ where: { OR: [{ id: idOrName }, { name: idOrName }] } });
  const candidates: Candidate[] = [];
  for (const row of rows.some(({ id }) => id === idOrName) ? rows.filter(({ id }) => id === idOrName) : rows) {
    const { trigger, appId = "" } = readUnchecked(await textOf(db(), row.id, row.version)) ?? {};
    const user = await db().user.findFirst({ where: { id: row.userId, removedAt: null }, select: { role: true } });
    if (trigger?.webhook && user) {
      candidates.push({ ...row, webhook: trigger.webhook, appId, isOfAdmin: user.role !== "member" });
    }
  }
  if (candidates.length > 0) return candidates;
  throw new SluiceError(
    "not_found",
    "No pipeline takes requests at this address. Check its name and its `trigger.webhook`.",
  );
}

/**
 * Picks the one pipeline whose secret the request holds or, failing that, the signed-in sender's own if it has no
 * secret.
 */
async function authenticate(request: InboundRequest, candidates: Candidate[], signIn: () => Promise<Actor>) {
  const results = await Promise.all(candidates.map((candidate) => checkSecret(request, candidate)));
  const matching = candidates.filter((_, index) => results[index] === "genuine");
  // A member can name a shared secret without knowing it, and must not be able to divert an admin's webhook that way.
  const [only, ...others] = matching.some(({ isOfAdmin }) => isOfAdmin)
    ? matching.filter(({ isOfAdmin }) => isOfAdmin)
    : matching;
  if (others.length > 0) {
    throw new SluiceError("conflict", "Several pipelines have this name and this secret. Use the id in the address.");
  }
  if (only) return only;

  if (results.includes("no secret")) {
    const { id: userId } = await signIn();
    const own = candidates.find((each, index) => each.userId === userId && results[index] === "no secret");
    if (own) return own;
    throw new SluiceError("not_found", "You have no pipeline that takes requests at this address.");
  }
  if (!results.includes("wrong")) {
    // The sender is not authenticated yet, so the error doesn't name the secret.
    throw new SluiceError(
      "unavailable",
      "This webhook's secret isn't set. Open the pipeline in Sluice to see which it is.",
    );
  }
  throw new SluiceError("unauthorized", "The X-API-Key or the signature is missing or wrong.");
}

async function checkSecret(request: InboundRequest, { webhook, appId, userId }: Candidate) {
  const check = checkOfWebhook(webhook);
  if (!check.secretSetting) return "no secret";
  const written = webhook[check.secretSetting] ?? "";
  const secret = await new Secrets({ appId, userId, workdir: null }).fillText(written).catch((error) => {
    if (!isSluiceError(error)) throw error;
  });
  if (!secret) return "unset";
  return webhookReceiver.isGenuine(request, { check, secret }) ? "genuine" : "wrong";
}
