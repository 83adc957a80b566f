import { homedir } from "node:os";
import path from "node:path";
import { serverAddress } from "@/cli/app-address.js";
import { startBackground } from "@/cli/client/background";
import { connectionFile, openConnection, type StoredConnection } from "@/cli/client/connection";
import { readJsonFile, writeJsonFile } from "@/cli/client/files";
import { readPolicy, refreshPolicy } from "@/cli/client/policy-cache";
import type { Target } from "@/cli/client/server";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { requireAgent } from "@/lib/core/agents/agents";
import { addHooks } from "@/lib/core/agents/settings-file";
import { isLocalAction, stepsOf } from "@/lib/core/spec/hooks/steps";
import { shellWord } from "@/lib/core/template/shell-quoting";
import { SetupError } from "@/lib/host/setup-error";
import { hookCommand, planSettings, writeSettings } from "./settings";
import { isAccepted, signIn } from "./sign-in";

interface Options {
  app: string;
  url?: string;
  token?: string;
  browser: boolean;
  project?: boolean;
  allowLocalActions?: boolean;
  managed?: boolean;
  signInOnly?: boolean;
}

/** Signs in, caches the app's policy and adds the hooks to the agent's settings. If a step fails, nothing is changed. */
export async function connect(agentId: string, options: Options, launcher: string): Promise<void> {
  const agent = requireAgent(agentId);
  const { app: appId, allowLocalActions: allowsLocalActions = false } = options;
  if (!/^[a-z][a-z0-9_-]*$/.test(appId))
    throw new SetupError(`${appId} is no app's id. Copy it from the app's Connect tab.`);
  const stored = readJsonFile<StoredConnection>(connectionFile(appId));
  const url = serverAddress(options.url || process.env.SLUICE_URL || stored?.url).origin;
  if (options.managed) return printManaged(agent, { appId, url });

  const { files: places } = agent.settings;
  const file = options.project ? path.resolve(places.project) : path.join(homedir(), places.user);
  const earlier = stored?.agents[agent.id]?.files ?? [];
  const hooks = { agent, appId, command: hookCommand({ agent, appId }, launcher), allowsLocalActions };
  const plan = () =>
    options.signInOnly
      ? []
      : [
          planSettings(
            file,
            hooks,
            earlier.find((each) => each.path === file),
          ),
        ];
  // Settings that can't be read are reported before anyone is asked to sign in.
  plan();

  const isSameServer = stored?.url === url;
  const { token, ownsToken } = await tokenFor({ url, appId }, options, isSameServer ? stored : undefined);
  const changed = plan();
  const files = [...earlier.filter((each) => !changed.some((next) => next.path === each.path)), ...changed];
  // Permission to run commands was given to one server, and doesn't pass to another.
  const others = Object.entries(stored?.agents ?? {}).map(([id, each]) => [
    id,
    isSameServer ? each : { ...each, allowsLocalActions: false },
  ]);
  const agents = { ...Object.fromEntries(others), [agent.id]: { allowsLocalActions, files } };
  const connection = openConnection({ appId, url, token, agents });
  const { problem } = await refreshPolicy(connection, 15_000);
  const policy = readPolicy(connection);
  if (problem || !policy) throw new SetupError(problem);

  writeJsonFile(connectionFile(appId), { appId, url, token, ownsToken, agents } satisfies StoredConnection, {
    flush: true,
  });
  for (const settings of changed) writeSettings(settings);
  startBackground(connection, launcher);

  console.log(`Connected ${agent.name} to ${appId} (version ${policy.version}) at ${url}, as ${policy.user}.`);
  if (changed.length > 0) console.log(`Its hooks are in ${file}. ${agent.settings.nextStep ?? ""}`.trim());
  if (allowsLocalActions) console.log(`Anyone who can edit ${appId} can now run commands on this machine.`);
  else if (policy.hooks.some(({ action }) => stepsOf(action).some(isLocalAction))) {
    console.log("The app has commands to run on this machine. They fail until you connect with --allow-local-actions.");
  }
  console.log("Check it with `sluice doctor`.");
}

async function tokenFor(server: Omit<Target, "token">, options: Options, stored?: StoredConnection) {
  const given = (options.token ?? process.env.SLUICE_TOKEN)?.trim();
  if (given) {
    if (!/^[!-~]+$/.test(given)) throw new SetupError("That token has characters that no token has. Copy it again.");
    if (await isAccepted({ ...server, token: given }))
      return { token: given, ownsToken: given === stored?.token && stored.ownsToken };
    throw new SetupError(
      "That token is unknown, revoked or expired. Give another, or none to sign in through the browser.",
    );
  }
  if (stored && (await isAccepted(stored))) return stored;
  return { token: await signIn(server, { opensBrowser: options.browser }), ownsToken: true };
}

/** The settings go to standard output, so that they can be written to a file. They hold no token. */
function printManaged(agent: AgentAdapter, { appId, url }: Omit<Target, "token">): void {
  const { files } = agent.settings;
  const command = `SLUICE_URL=${shellWord(url)} sluice hook ${appId} --agent ${agent.id} --local`;
  process.stdout.write(addHooks(agent, "", { appId, command }));
  console.error(
    `Put this in ${files.managed ?? `each user's ~/${files.user}`} on every machine, with \`sluice\` on the PATH.\n` +
      `Each user then runs \`sluice connect ${agent.id} --app ${appId} --url ${url} --sign-in-only\`, or sets SLUICE_TOKEN.`,
  );
}
