// `sluice/client`. It runs in its user's program, so it imports nothing from the rest of Sluice and no package.
import { type AiSdkTool, wrapAiSdkTool } from "./ai-sdk.js";
import { type Call, type CheckedResult, checkCall } from "./check-call.js";
import { type ClientOptions, type Connection, connectionFrom } from "./connection.js";
import { type OpenAiAgentsTool, wrapOpenAiAgentsTool } from "./openai-agents.js";

export { CallRefusedError, UncheckedCallError } from "./errors.js";
export type { AiSdkTool, Call, CheckedResult, ClientOptions, OpenAiAgentsTool };

/** Puts an app's hooks on tools that your own code runs. The calls of one client are one session in Sluice. */
export class Sluice {
  readonly #connection: Connection;

  constructor(options: ClientOptions) {
    this.#connection = connectionFrom(options);
  }

  get sessionId(): string {
    return this.#connection.sessionId;
  }

  /** Copies of the OpenAI Agents SDK's function tools, whose calls go through the app's hooks. */
  wrap<Tool extends OpenAiAgentsTool>(tools: Tool[]): Tool[];
  /** Copies of the Vercel AI SDK's tools, whose calls go through the app's hooks. */
  wrap<Tools extends Record<string, AiSdkTool>>(tools: Tools): Tools;
  wrap(tools: OpenAiAgentsTool[] | Record<string, AiSdkTool>): OpenAiAgentsTool[] | Record<string, AiSdkTool> {
    if (Array.isArray(tools)) return tools.map((tool) => wrapOpenAiAgentsTool(this.#connection, tool));
    const entries = Object.entries(tools).map(([name, tool]) => [name, wrapAiSdkTool(this.#connection, name, tool)]);
    return Object.fromEntries(entries);
  }

  /**
   * Makes one call, for an agent that uses neither SDK. `run` gets the arguments as hooks have left them, once the
   * call is allowed. The message of any error that this throws is fit to give to the model.
   */
  call<Params extends object, Result>(
    call: Call<Params>,
    run: (params: Params) => Result | PromiseLike<Result>,
  ): Promise<CheckedResult<Result>> {
    return checkCall(this.#connection, call, run);
  }
}
