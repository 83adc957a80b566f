import { z } from "zod";
import { agents } from "@/lib/core/agents/agents";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import type { MachineReport } from "@/lib/core/local/policy";
import type { LocalEvent, MachineRequest } from "@/lib/core/local/types";
import { anyValue, valueMap } from "@/lib/core/spec/field";

const name = z.string().min(1).max(500);
const count = z.int32().min(0);
const ms = z.number().min(0);
/** In milliseconds since 1970, and within what a `Date` can hold. */
const time = z.int().min(0).max(1e14);

export const agentId = z.enum(agents.map(({ id }) => id));
export const machineId = z.string().regex(/^[\w-]{1,64}$/);

export const machineReport = z.object({
  name: z.string().min(1).max(100),
  agents: z.array(agentId).max(100),
  policyVersion: count.optional(),
  backlog: count,
}) satisfies z.ZodType<MachineReport>;

export const facts = z
  .object({ cwd: z.string(), project: z.string(), home: z.string(), branch: z.string().nullable() })
  .extend({ links: z.record(z.string(), z.string()) })
  .partial()
  .optional();

export const result = z.object({
  success: z.boolean(),
  data: anyValue,
  error: z.string().nullable(),
  metadata: valueMap,
});
export const call = { tool: z.string().min(1).max(1000), params: valueMap, ref: z.string().max(500), facts };
export const ending = z.enum(["succeeded", "failed", "cancelled", "interrupted"]);

const request = z.discriminatedUnion("type", [
  z.object({ type: z.literal("prompt"), text: z.string(), facts }),
  z.object({ type: z.literal("call"), ...call }),
  z.object({ type: z.literal("result"), ...call, ending, result, ms }),
  z.object({ type: z.literal("input"), kind: z.enum(["permission", "question", "idle"]), message: z.string(), facts }),
  z.object({ type: z.literal("stop"), text: z.string(), again: z.boolean(), facts }),
  z.object({ type: z.literal("end"), facts }),
]) satisfies z.ZodType<MachineRequest>;

const plan = z.object({
  key: z.string(),
  now: time,
  counts: z.object({ turn: count, tools: count, messages: count, tokens: z.int(), window: z.int(), maxTurns: z.int() }),
  tallies: z.record(z.string(), z.object({ fires: count, lastFiredAt: time.nullable() })),
  fired: z.array(z.string()),
});

const rule = z.object({ ruleId: z.string(), action: z.enum(["block", "warn", "remind"]), message: z.string() });
const refuser = z.enum(["gate4_policy", "gate6_rate_limit", "invalid_arguments", "hook", "rule", "approval"]);

const decision = z.object({
  machine: machineReport.shape.name,
  decidedAt: z.iso.datetime(),
  late: z.boolean().optional(),
  isFinal: z.boolean(),
  plans: z.array(plan),
  steps: z.array(z.object({ key: z.string(), ms, result: result.optional(), error: z.string().optional() })),
  checks: z.array(
    z.object({ when: z.enum(["pre_tool", "post_tool"]), rules: z.array(rule), targetExists: z.boolean().optional() }),
  ),
  refusal: z.object({ refuser, source: z.string().optional(), reason: z.string() }).optional(),
}) satisfies z.ZodType<LocalDecision>;

const event = z.object({
  id: name,
  agent: agentId,
  sessionId: name,
  appVersion: count,
  request,
  decision,
}) satisfies z.ZodType<LocalEvent>;

export const eventDelivery = z.object({ machine: machineReport, event });

/** What the link that `sluice connect` prints asks a person to approve. */
export const signInRequest = z.object({
  app: z.string().regex(/^[\w-]{1,100}$/),
  machine: machineReport.shape.name,
  hash: z.string().regex(/^[0-9a-f]{64}$/),
  ending: z.string().regex(/^[0-9a-f]{4}$/),
});
