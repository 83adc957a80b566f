import { existsSync } from "node:fs";
import path from "node:path";
import type { z } from "zod";
import { type CodeDiagnostic, checkingTools, findingsChannel, lsp, type notifyChange } from "@/lib/core/catalog/lsp";
import { SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { excerpt, isLongerThan } from "@/lib/core/text";
import { confine } from "@/lib/modules/files/confine";
import { withFile } from "@/lib/modules/files/disk";
import { implementModule, implementTool, type ToolContext } from "@/lib/modules/module";
import { serverPool } from "@/lib/modules/server-pool";
import { untilAborted } from "@/lib/modules/until-aborted";
import { workspacePath } from "@/lib/modules/workspace/paths";
import { removeValues, setValues } from "@/lib/store/chats/preview-values";
import { readFileText } from "@/lib/store/chats/workspace-files";
import { checkSyntax } from "./built-in";
import { type Checker, checkerFor } from "./checker";
import { type LanguageServer, startLanguageServer } from "./language-server";
import { runLinter } from "./linter";
import { copyWorkspace, type WorkspaceCopy } from "./workspace-copy";

type Context = ToolContext<typeof lsp>;
type Params = z.output<typeof notifyChange.input>;

/** `name` is as the Files pane lists it. A workspace file has no `root`. */
interface Subject {
  name: string;
  root?: string;
}

const servers = serverPool<LanguageServer>("language-servers");
const copies = serverPool<WorkspaceCopy>("workspace-copies");
const worstFirst = ["error", "warning", "info"];

async function diagnose(params: Params, context: Context) {
  const { db, session } = context;
  const subject = await locate(params, context);
  const found = await findingsIn(subject, params.content, context);
  const count = (severity: string) => found?.filter((each) => each.severity === severity).length ?? 0;
  const diagnostics = found
    ?.toSorted((a, b) => worstFirst.indexOf(a.severity) - worstFirst.indexOf(b.severity) || a.line - b.line)
    .slice(0, limits.findings)
    .map((each) => ({ ...each, message: excerpt(each.message, 1000) }));

  if (params.publish && diagnostics) {
    if (diagnostics.length === 0) await removeValues(db, session.id, findingsChannel, subject.name);
    else await setValues(db, session.id, findingsChannel, { [subject.name]: diagnostics });
  }
  const counts = { total: found?.length ?? 0, errors: count("error"), warnings: count("warning") };
  const summary = { path: subject.name, checked: Boolean(found), passed: counts.errors === 0 };
  return { data: { ...summary, ...counts, ...(diagnostics && { diagnostics }) } };
}

export const implementation = implementModule(lsp, {
  tools: checkingTools.map((tool) => implementTool(lsp, tool, diagnose)),
  release: end,
  stop: end,
});

async function end(sessionId?: string): Promise<void> {
  await servers.closeAll(sessionId);
  await copies.closeAll(sessionId);
}

async function locate({ path: name, from }: Params, { session: { workdir }, app }: Context): Promise<Subject> {
  if (workdir && from !== "workspace") {
    const base = app.tools.modules.filesystem?.config.workspace;
    const file = await confine(workdir, path.resolve(workdir, typeof base === "string" ? base : ".", name));
    const isElsewhere = !from && app.tools.modules.workspace && !existsSync(file);
    if (!isElsewhere) return { name: path.relative(workdir, file), root: workdir };
  }
  return { name: workspacePath(name, workdir) };
}

/** Undefined when nothing checks this kind of file. */
async function findingsIn(subject: Subject, content: string | undefined, context: Context) {
  const { name, root } = subject;
  const checker = checkerFor(name, context.config);
  if (!checker && !checkSyntax(name, "")) return undefined;
  const text = content ?? (await textOf(subject, context));
  if (isLongerThan(text, limits.fileBytes)) throw tooLarge(name);
  if (!checker) return checkSyntax(name, text);
  if (root) return ask(checker, { root, file: path.join(root, name), text }, context);

  const { id } = context.session;
  return copies.use(
    id,
    () => copyWorkspace(id),
    async (copy) => {
      await copy.refresh(context.db);
      return ask(checker, { root: copy.root, file: path.join(copy.root, name), text }, context);
    },
  );
}

async function ask(
  checker: Checker,
  place: { root: string; file: string; text: string },
  { config, session, signal }: Context,
): Promise<CodeDiagnostic[]> {
  const deadline = AbortSignal.timeout(Math.ceil(config.timeout * 1000));
  const stop = AbortSignal.any([signal, deadline]);
  try {
    if (checker.protocol !== "lsp") return await runLinter(checker, place, stop);
    return await servers.use(
      [session.id, place.root, checker.command].join("\0"),
      () => startLanguageServer(checker, place.root),
      (server, retire) =>
        untilAborted(server.check({ ...place, languageId: checker.languageId }), stop).catch((error) => {
          retire();
          throw error;
        }),
    );
  } catch (error) {
    if (!deadline.aborted) throw error;
    const fix = "Check that it is a language server, or raise the lsp module's `timeout`.";
    throw new SluiceError("unavailable", `\`${checker.command}\` gave no answer in ${config.timeout} s. ${fix}`);
  }
}

async function textOf({ name, root }: Subject, { db, session }: Context): Promise<string> {
  if (root) {
    return withFile(path.join(root, name), "read", (handle, size) =>
      size > limits.fileBytes ? Promise.reject(tooLarge(name)) : handle.readFile("utf8"),
    );
  }
  const text = await readFileText(db, { sessionId: session.id, path: name });
  if (text === undefined) throw new SluiceError("not_found", `There is no file ${name}. Write it first.`);
  return text;
}

function tooLarge(name: string): SluiceError {
  return new SluiceError("too_large", `${name} is over ${formatBytes(limits.fileBytes)}. Check it with a command.`);
}
