import { adapterNames, declarationOf, isAdapterName } from "@/lib/core/catalog/channel-adapters";
import {
  canSend,
  channelSettingsOf,
  inboundCheckOf,
  nextTick,
  payloadFieldsOf,
} from "@/lib/core/catalog/channel-providers";
import { channels } from "@/lib/core/catalog/channels";
import { findTool } from "@/lib/core/catalog/toolbox";
import { type Json, mapStrings, type Path, valueAt } from "@/lib/core/json";
import { agentOfRule } from "@/lib/core/rules/activation";
import type { ChannelProvider } from "@/lib/core/spec/channel";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { isLateBound, lateBoundRoots } from "@/lib/core/template/late-bound";
import { parsePath, placeholdersIn } from "@/lib/core/template/parse";
import { checkSqlText } from "./database";
import { checkParams } from "./destinations";
import type { AppCheck } from "./findings";
import { mayBeUnlisted } from "./mcp";

const settingsPath = ["tools", "modules", "channels", "config"];
const eventFields = ["provider", "adapter", "source", "message", "payload"];

export function checkChannels(check: AppCheck): void {
  const { tools, runtime } = check.app;
  const own = channels.config.safeParse(tools.modules.channels?.config ?? {}).data?.providers;
  if (!own) return;
  const { providers, default_agent } = channelSettingsOf(check.app);
  checkAgent(default_agent, [...settingsPath, "default_agent"], check);
  for (const provider of providers) {
    const home = Object.hasOwn(own, provider.name) ? [...settingsPath, "providers"] : ["tools", "channels"];
    checkProvider(provider, [...home, provider.name], check);
    checkActivation(provider, [...home, provider.name, "activation"], check);
  }

  const senders = providers.filter((each) => each.enabled && canSend(each)).map(({ name }) => name);
  const { default_channel: name } = runtime;
  if (name === undefined || senders.includes(name)) return;
  const hint = senders.length > 0 ? advice(name, senders) : "Add one to the `channels` module.";
  check.warn(["runtime", "default_channel"], `No provider named ${quoted(name)} can send. ${hint}`);
}

function checkProvider(provider: ChannelProvider, path: Path, check: AppCheck): void {
  const { adapter, config, activation } = provider;
  const inbound = inboundCheckOf(provider);
  const { sending, isScheduled } = declarationOf(provider);
  if (!isAdapterName(adapter)) {
    const message = `Sluice doesn't have the adapter ${quoted(adapter)}, so this provider does nothing.`;
    check.warn([...path, "adapter"], `${message} ${advice(adapter, adapterNames)}`);
  } else if (isScheduled) {
    check.attempt([...path, "config", "schedule"], () => nextTick(provider, new Date()));
    if (activation.reply !== "none") check.warn([...path, "activation", "reply"], "A schedule can't be replied to.");
  } else if (!canSend(provider) && (!inbound || activation.reply !== "none")) {
    check.warn(
      path,
      `It has nowhere to send to. Add ${sending?.needsOneOf.map((key) => quoted(key)).join(" or ")} to its \`config\`.`,
    );
  }

  checkPayload(config.payload_template ?? null, [...path, "config", "payload_template"], check);

  const secret = inbound?.secretSetting;
  if (secret && !config[secret]) check.error([...path, "config", "auth"], `Add ${quoted(secret)} to this provider.`);
  if (inbound && !secret && config.inbound_path) {
    check.warn(path, "It has no `signature_secret` or `api_key`, so a sender needs an admin's Sluice token.");
  }
}

function checkPayload(template: Json, path: Path, check: AppCheck): void {
  const fields = payloadFieldsOf({ text: "" });
  const checkText = (text: string, at: Path) => {
    for (const term of placeholdersIn(text).flatMap(({ terms }) => terms)) {
      if (term.type !== "path" || isLateBound(term) || valueAt(fields, term.path) !== undefined) continue;
      const name = term.path.join(".");
      check.warn(at, `A message has no ${quoted(name)}. ${advice(name, ["message", "subject", "recipient", "level"])}`);
    }
    return text;
  };
  mapStrings(template, checkText, path);
}

function checkActivation({ activation }: ChannelProvider, path: Path, check: AppCheck): void {
  const { filter, session, prepare, route, agent, message, context = "" } = activation;
  // `session` can read only `event`: the chat is chosen before the `prepare` steps run, because it records them.
  const roots = ["event"];
  const checkPath = ([root = "", field]: string[], at: Path) => {
    if (!roots.includes(root))
      check.error(at, `Nothing is named ${quoted(root)} at this point. ${advice(root, roots)}`);
    else if (root === "event" && field !== undefined && !eventFields.includes(field)) {
      check.error(at, `An event has no ${quoted(field)}. ${advice(field, eventFields)}`);
    }
  };
  const checkTemplate = (template: string, at: Path) => {
    for (const term of placeholdersIn(template).flatMap(({ terms }) => terms)) {
      if (term.type === "path" && !isLateBound(term)) checkPath(term.path, at);
    }
    return template;
  };

  for (const [index, { field, ...tests }] of filter.entries()) {
    checkPath(parsePath(field), [...path, "filter", index, "field"]);
    if (Object.keys(tests).length > 0) continue;
    check.error([...path, "filter", index], "Add `equals`, `not_equals`, `contains`, `gt` or `lt`.");
  }
  checkTemplate(session, [...path, "session"]);
  for (const [index, { action, params, as }] of prepare.entries()) {
    const at = [...path, "prepare", index];
    mapStrings(params, checkTemplate, [...at, "params"]);
    const tool = findTool(check.tools, action);
    if (tool) {
      checkSqlText(tool, params, [...at, "params"], check);
      checkParams(tool, { params }, at, check);
    } else if (!mayBeUnlisted(action, check)) {
      check.warn([...at, "action"], `This app has no tool ${quoted(action)}, so every event will fail here.`);
    }
    if (as && ["event", ...lateBoundRoots].includes(as))
      check.error([...at, "as"], `${quoted(as)} is taken. Choose another.`);
    else if (as) roots.push(as);
  }
  if (route) checkPath(parsePath(route.field), [...path, "route", "field"]);
  for (const [index, rule] of (route?.rules ?? []).entries()) {
    checkAgent(agentOfRule(rule), [...path, "route", "rules", index], check);
  }
  checkAgent(agent, [...path, "agent"], check);
  checkTemplate(message, [...path, "message"]);
  checkTemplate(context, [...path, "context"]);
}

function checkAgent(id: string | undefined, path: Path, check: AppCheck): void {
  const ids = check.app.agents.map((agent) => agent.id);
  if (id !== undefined && !ids.includes(id)) check.error(path, `No agent has the id ${quoted(id)}. ${advice(id, ids)}`);
}
