import path from "node:path";
import { type SourceFile, withPlainLineEnds } from "@/cli/source-file";
import { allToolsOf, type ToolLists } from "@/lib/core/catalog/mcp-tools";
import { type PackLibrary, type PackText, withDrafts } from "@/lib/core/spec/pack/pack-library";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { readApp } from "@/lib/core/spec/read-app";
import { SetupError } from "@/lib/host/setup-error";
import { read } from "./server";

/** A file that is to be pushed, together with the server's version of it. */
export interface FileToPush extends SourceFile {
  kind: "pack" | "app" | "pipeline";
  name: string;
  /** Such as `app "desk"`. */
  subject: string;
  /** What the server has now. */
  stored?: { version: number; text: string };
}

const kindsInOrder: FileToPush["kind"][] = ["pack", "app", "pipeline"];

/** Pairs each valid file with the server's version of it, in the order that the server saves them. */
export async function planChanges(sources: SourceFile[]): Promise<FileToPush[]> {
  const changes: FileToPush[] = [];
  for (const source of sources) {
    const { kind, name } = identify(source);
    const subject = `${kind} "${name}"`;
    const duplicate = changes.find((change) => change.subject === subject);
    if (duplicate)
      throw new SetupError(
        `${duplicate.file} and ${source.file} are both the ${subject}. Rename one, or leave it out.`,
      );

    const found = await read<{ version: number; yaml: string; text: string }>(`${kind}s/${encodeURIComponent(name)}`);
    const stored = found && { version: found.version, text: kind === "pipeline" ? found.text : found.yaml };
    changes.push({ ...source, kind, name, subject, stored });
  }
  return changes.sort((a, b) => kindsInOrder.indexOf(a.kind) - kindsInOrder.indexOf(b.kind));
}

function identify({ file, app, pack, pipeline }: SourceFile): Pick<FileToPush, "kind" | "name"> {
  if (pack) return { kind: "pack", name: pack.name };
  if (app) return { kind: "app", name: app.app.app_id };
  return { kind: "pipeline", name: pipeline?.name || path.parse(file).name };
}

/** The packs that the server will have after the push. A pack file has the version that it will get, so that an app can pin it. */
export async function libraryAfterPush(listed: string[], packFiles: PackText[]): Promise<PackLibrary> {
  const use = [...listed, ...packFiles.map(({ name }) => name)].join(",");
  const library = await read<PackLibrary>(`pack-library?${new URLSearchParams({ use })}`);
  if (!library) throw new SetupError("The server is older than this command, and has no packs. Upgrade it first.");
  const drafts = packFiles.map((draft) => {
    const { yaml = "", version = 0 } =
      library.texts.find(({ name, isPinned }) => name === draft.name && !isPinned) ?? {};
    return { ...draft, version: version + Number(withPlainLineEnds(yaml) !== withPlainLineEnds(draft.yaml)) };
  });
  return withDrafts(library, drafts);
}

/** Reads a pipeline again, as the server will: with the tools that its app will have after the push. */
export async function withItsApp(source: SourceFile, pushed: SourceFile[]): Promise<SourceFile> {
  const appId = source.pipeline?.appId;
  if (appId === undefined) return source;

  const route = `apps/${encodeURIComponent(appId)}`;
  const stored = await read<{ yaml: string }>(route);
  const app = pushed.find((each) => each.app?.app.app_id === appId)?.app ?? (stored && readApp(stored.yaml).app);
  const lists = stored && (await read<{ servers: ToolLists }>(`${route}/mcp-tools`));
  return { ...source, ...readPipeline(source.text, { appTools: app ? allToolsOf(app, lists?.servers) : null }) };
}
