import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { callServer, machineName, type Target } from "@/cli/client/server";
import { isSluiceError } from "@/lib/core/errors";
import { signInCodeOf } from "@/lib/core/local/policy";
import { SetupError } from "@/lib/host/setup-error";

const waitMinutes = 10;

/**
 * Makes a token, and has the user approve its hash in a browser, which may be on another machine. The token itself
 * is in no link, and starts to work when it is approved.
 */
export async function signIn({ url, appId }: Omit<Target, "token">, { opensBrowser }: { opensBrowser: boolean }) {
  const token = `sluice_${randomBytes(24).toString("hex")}`;
  const hash = createHash("sha256").update(token).digest("hex");
  const target = { url, appId, token };
  await isAccepted(target);

  const link = `${url}/connect?${new URLSearchParams({ app: appId, machine: machineName(), hash, ending: token.slice(-4) })}`;
  console.log(`Open this link, and check that it shows the code ${signInCodeOf(hash)}:\n\n  ${link}\n`);
  if (opensBrowser) open(link);
  for (const until = Date.now() + waitMinutes * 60_000; Date.now() < until; await sleep(1000)) {
    if (await isAccepted(target)) return token;
  }
  throw new SetupError(`No one approved this machine within ${waitMinutes} minutes. Run the command again.`);
}

/** Whether the server knows the token. */
export async function isAccepted(target: Target): Promise<boolean> {
  const body = { name: machineName(), agents: [], backlog: 0 };
  try {
    await callServer(target, { method: "PUT", body, timeoutMs: 15_000 });
    return true;
  } catch (error) {
    if (isSluiceError(error) && error.code === "unauthorized") return false;
    throw error;
  }
}

/** Opens the link in a browser. A failure is ignored, since the link has also been printed. */
function open(link: string): void {
  const byPlatform: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };
  const { BROWSER } = process.env;
  const [program = "xdg-open", ...args] = BROWSER ? [BROWSER] : (byPlatform[process.platform] ?? []);
  spawn(program, [...args, link], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}
