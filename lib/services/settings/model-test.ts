import { z } from "zod";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { askEndpoint } from "@/lib/models/ask-endpoint";
import type { Endpoint } from "@/lib/models/endpoint";
import type { ModelRequest } from "@/lib/models/model";

export type ModelTest =
  | {
      type: "connected";
      model: string /** Null for the demo model. */;
      baseUrl: string | null;
      ms: number;
      calledTool: boolean;
    }
  | { type: "failed"; message: string };

const testTool: ToolDeclaration = {
  id: "test.confirm_connection",
  shortName: "confirm_connection",
  description: "Confirms that the connection works.",
  risk: "low",
  effect: "none",
  input: z.object({}),
  output: z.null(),
};

/** Asks the model to call a tool, since apps are of little use on one that can't. A failure is not tried again. */
export async function testEndpoint(endpoint: Endpoint): Promise<ModelTest> {
  const request: ModelRequest = {
    system: "",
    messages: [{ role: "user", text: `Call the ${testTool.shortName} tool now, and write nothing else.` }],
    tools: [testTool],
    signal: new AbortController().signal,
    onDelta() {},
    onRetry() {},
  };
  const start = performance.now();
  const outcome = await askEndpoint({ ...endpoint, timeout: 60 }, request, { attempts: 1 });
  if (outcome.type === "failed") return { type: "failed", message: outcome.error.message };
  return {
    type: "connected",
    model: `${endpoint.provider}/${endpoint.model}`,
    baseUrl: endpoint.baseUrl,
    ms: Math.round(performance.now() - start),
    calledTool: outcome.type === "replied" && outcome.reply.calls.length > 0,
  };
}
