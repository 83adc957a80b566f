import os from "node:os";
import path from "node:path";
import { SluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, mapStrings, mapText, type Path } from "@/lib/core/json";
import { shortestHidden } from "@/lib/core/secrets/redactor";
import type { App } from "@/lib/core/spec/app";
import {
  isLateBound,
  isReservedName,
  isSecretTerm,
  type LateBoundPart,
  type LateBoundText,
} from "@/lib/core/template/late-bound";
import { parseTemplate, type Term } from "@/lib/core/template/parse";
import { Renderer } from "@/lib/core/template/render";
import { quoteForShell } from "@/lib/core/template/shell-quoting";
import { rememberSecret, type UsedSecret, usedSecretsOf } from "@/lib/store/chats/used-secrets";
import { findSecret } from "@/lib/store/settings/credentials";
import type { SessionFacts } from "./context";

/** Fills in `{{env.X}}`, `{{secret.X}}` and `{{sys.X}}` just before use, and hides those values again in results. */
export class Secrets {
  /** Each value that was handed out, with the placeholder that stands for it. */
  private readonly used = new Map<string, { pattern: RegExp | string; placeholder: string }>();
  private chat: SessionFacts | undefined;

  constructor(private readonly session: { appId: string; userId: string; workdir: string | null }) {}

  /** Secrets that also conceal every value that the chat has ever used, and add new ones to that stored list. */
  static async ofChat(session: SessionFacts, { hasUsedSecrets = true } = {}): Promise<Secrets> {
    const secrets = new Secrets(session);
    secrets.chat = session;
    if (hasUsedSecrets) await secrets.readUsed();
    return secrets;
  }

  /**
   * Reloads the chat's used secrets, since a sub-agent or a pipeline that works on the same files may have added some.
   */
  async refresh(app: App): Promise<void> {
    if (mentionsSecrets(app)) await this.readUsed();
  }

  /**
   * Fills in the placeholders in text that the app's author wrote. Never pass it rendered text, in which a user or a
   * model could have written `{{secret.X}}`.
   */
  fillText = (text: string): Promise<string> =>
    this.fillParts(
      parseTemplate(text).map((part) =>
        typeof part === "string" || part.terms.some(isServerSide) ? part : part.source,
      ),
    );

  /** Does what `fillText` does for every string in a block of the app file, such as a module's settings. */
  async fillBlock<Block>(block: Block): Promise<Block> {
    const texts: string[] = [];
    mapStrings(block as Json, (text) => texts.push(text));
    if (!texts.some((text) => text.includes("{{"))) return block;
    const filled = await Promise.all(texts.map(this.fillText));
    return mapStrings(block as Json, () => filled.shift() ?? "") as Block;
  }

  /** Marks the references in parameters that the app's author wrote, so that they can be stored unfilled. */
  defer(written: JsonObject): { params: JsonObject; late: LateBoundText[] } {
    const render = new Renderer({ roots: [], read: () => undefined });
    return { params: render.value(written, []) as JsonObject, late: render.late };
  }

  /**
   * Fills in the placeholders that rendering left for the server, which `late` lists. With `shown`, for text that
   * people will see, placeholders for secrets stay as they are written.
   */
  async fillLate<Value>(value: Value, late: LateBoundText[] = [], { shown = false } = {}): Promise<Value> {
    if (late.length === 0) return value;
    const filled = new Map<string, string>();
    for (const { path, parts } of late) filled.set(keyOf(path), await this.fillParts(parts, { shown }));
    return mapStrings(value as Json, (text, at) => filled.get(keyOf(at)) ?? text) as Value;
  }

  async fillParts(parts: (string | LateBoundPart)[], { shown = false } = {}): Promise<string> {
    let text = "";
    for (const part of parts) {
      if (typeof part === "string") text += part;
      else if (shown && part.terms.some(isSecretTerm)) text += part.source;
      else {
        const value = await this.lookUp(part);
        text += part.quoting ? quoteForShell(value, part.quoting) : value;
      }
    }
    return text;
  }

  /**
   * The reverse of filling in: puts the placeholder, such as `{{secret.X}}`, back wherever its value appears, as in an
   * error that quotes a URL. Redaction is different: it finds secrets by their form, and writes `[REDACTED]`.
   */
  conceal<Value>(value: Value): Value {
    if (this.used.size === 0) return value;
    const longestFirst = [...this.used].sort(([a], [b]) => b.length - a.length);
    return mapText(value, (text) =>
      longestFirst.reduce((rest, [, { pattern, placeholder }]) => rest.replaceAll(pattern, () => placeholder), text),
    );
  }

  private async readUsed(): Promise<void> {
    for (const secret of this.chat ? await usedSecretsOf(this.chat) : []) this.hide(secret);
  }

  /** The value is stored before it is handed out, so that no crash can come between its use and the record of that. */
  private async remember(secret: UsedSecret): Promise<void> {
    this.hide(secret);
    if (this.chat) await rememberSecret(this.chat.id, secret);
  }

  private hide({ value, placeholder }: UsedSecret): void {
    const forms = [
      value,
      encodeURIComponent(value),
      quoteForShell(value, "single"),
      JSON.stringify(value).slice(1, -1),
    ];
    for (const form of forms) this.used.set(form, { pattern: anyUrlEncodingOf(form), placeholder });
  }

  private async lookUp({ source, terms }: LateBoundPart): Promise<string> {
    for (const term of terms) {
      const value = term.type === "literal" ? term.text : await this.read(term.path);
      if (value === undefined) continue;
      if (isSecretTerm(term) && value.length >= shortestHidden) await this.remember({ value, placeholder: source });
      return value;
    }
    throw new SluiceError("not_set_up", `${source} is not set. ${adviceFor(terms[0])}`);
  }

  private async read([root, name = ""]: string[]): Promise<string | undefined> {
    if (root === "workdir" || root === "workspace") return this.session.workdir ?? undefined;
    if (root === "sys") return new Map(Object.entries(systemFacts())).get(name)?.toString();
    if (isReservedName(name))
      throw new SluiceError("forbidden", `${name} is Sluice's own setting, which apps can't read.`);
    const { appId, userId } = this.session;
    const stored = root === "secret" ? await findSecret({ name, appId, userId }) : undefined;
    const fromEnvironment =
      (root === "env" || root === "secret") && Object.hasOwn(process.env, name) && process.env[name];
    return stored ?? (fromEnvironment || (name === "PWD" ? process.cwd() : undefined));
  }
}

/** Each part of a URL encodes a different set of characters, so any of them may be encoded or not. */
function anyUrlEncodingOf(value: string): RegExp | string {
  // A pattern for a longer value could be too large to compile.
  if (value.length > 4000) return value;
  const source = value.replace(/[^A-Za-z0-9]/gu, (character) => {
    const literal = `\\u{${character.codePointAt(0)?.toString(16)}}`;
    const encoded = Buffer.from(character).toString("hex").replace(/../g, "%$&");
    return `(?:${[...new Set([encoded.toUpperCase(), encoded]), literal].join("|")}${character === " " ? "|\\+" : ""})`;
  });
  return new RegExp(source, "gu");
}

const appsMentioningSecrets = new WeakMap<App, boolean>();

function mentionsSecrets(app: App): boolean {
  const mentions = appsMentioningSecrets.get(app) ?? /\b(secret|env)\./.test(JSON.stringify(app));
  appsMentioningSecrets.set(app, mentions);
  return mentions;
}

function isServerSide(term: Term): boolean {
  return isLateBound(term) || term.type === "literal";
}

function adviceFor(term: Term | undefined): string {
  const [root, name] = term?.type === "path" ? term.path : [];
  if (root === "secret") return `Add a shared credential named ${name} under Settings.`;
  if (root === "env") return `Set ${name} in the server's environment or its .env file, and restart it.`;
  return root === "sys" ? "There is no such fact about the server." : "This chat has no working directory.";
}

function keyOf(at: Path): string {
  return JSON.stringify(at.map(String));
}

function systemFacts() {
  const now = new Date().toISOString();
  const { platform, arch, pid, env } = process;
  return {
    ...{ timestamp: now, date: now.slice(0, 10), time: now.slice(11, 19), platform, os: platform, arch, pid },
    ...{ hostname: os.hostname(), cwd: process.cwd(), user: os.userInfo().username, home: os.homedir() },
    ...{ tmpdir: os.tmpdir(), locale: env.LANG, shell: "bash", path_sep: path.sep },
    ...{ is_windows: platform === "win32", is_linux: platform === "linux", is_macos: platform === "darwin" },
  };
}
