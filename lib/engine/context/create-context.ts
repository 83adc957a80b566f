import { messageOf } from "@/lib/core/errors";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { redactorOf } from "@/lib/core/secrets/redactor";
import type { Brain } from "@/lib/core/spec/brain";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { currentVersion } from "@/lib/store/apps/app-versions";
import { knownTools } from "@/lib/store/apps/mcp-tool-lists";
import { agentOf, type Context } from "./context";
import { openChatModel } from "./open-chat-model";
import { Secrets } from "./secrets";
import { toolsFor } from "./tools";

type Options = Pick<Context, "app" | "appVersion" | "log" | "session" | "signal" | "workerSignal"> &
  Partial<Pick<Context, "agent" | "origin" | "whyStopped" | "local">>;

/** What the caller has just looked up. Each saves a query. */
export interface Known {
  /** The app has not been deleted. */
  isAppFound?: boolean;
  hasUsedSecrets?: boolean;
}

export async function createContext(given: Options, { isAppFound, hasUsedSecrets }: Known = {}): Promise<Context> {
  const { app, session } = given;
  const agent = given.agent ?? agentOf(app, session.agentId);
  // A person's own pipeline has no app and no chat, so there is nothing to look up.
  const [secrets, appExists] = session.appId
    ? await Promise.all([Secrets.ofChat(session, { hasUsedSecrets }), isAppFound || currentVersion(session.appId)])
    : [new Secrets(session), true];
  // A run can have both its app's context and a person's own, whose stand-in app has version 0.
  if (given.appVersion > 0) given.log.redaction.redactor = redactorOf(app);
  const isAppDeleted = () => !appExists || given.appVersion <= given.log.state.deletedAppVersion;
  const models = new Map<Brain, ReturnType<Context["model"]>>();

  const context: Context = {
    origin: {
      streamId: given.log.id,
      depth: given.log.state.turn?.from?.depth ?? 0,
      hookDepth: given.log.state.turn?.from?.hookDepth,
      byPerson: false,
      replyTo: given.log.state.turn?.activated?.replyTo,
    },
    whyStopped() {
      if (given.signal.aborted) return messageOf(given.signal.reason);
      return given.log.state.cancelled ? "The user stopped it." : undefined;
    },
    ...given,
    agent,
    secrets,
    hooks: hooksOf(app, agent),
    // Asking an MCP server for its tools may start a program.
    tools: await (isAppDeleted() ? knownTools(session.appId, app) : toolsFor({ ...given, agent, secrets })),
    isAppDeleted,
    model(brain = agent.brain) {
      const model = models.get(brain) ?? openChatModel(brain, context);
      models.set(brain, model);
      return model;
    },
    dispatch: (call) => dispatch(call, context),
    fireHooks: (subjectId, moment) => fireHooks(subjectId, moment, context),
  };
  return context;
}
