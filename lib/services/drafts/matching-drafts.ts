import type { MatchingDraft } from "@/lib/core/drafting/from-words/matching-draft";
import { draftPack, draftRecipe } from "@/lib/core/drafting/ready-made";
import { type Recipe, recipes } from "@/lib/core/spec/graph/recipes";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { draftSourceOf } from "./draft-source";

export interface WordsForApp {
  appId: string;
  request: string;
}

interface Candidate extends Pick<MatchingDraft, "kind" | "title" | "description"> {
  /** Searched too, with less weight. A pack's file names the programs that it guards. */
  body: string;
  /** The app's text with it added. Nothing if the app would then have a problem. */
  draft(): string | undefined;
}

const mostMatches = 3;

/** The recipes and packs whose words match a request, the best first, each as a draft. It asks no model. */
export async function draftsMatching(actor: Actor, { appId, request }: WordsForApp): Promise<MatchingDraft[]> {
  requireAdmin(actor, "draft hooks");
  const packs = await db().pack.findMany({ where: { deletedAt: null }, select: { name: true, description: true } });
  const names = packs.map(({ name }) => name);
  const { app, source, base } = await draftSourceOf(actor, appId, names);

  const fromRecipes = Object.values<Recipe>(recipes)
    // A recipe with a question can't be drafted until the user has answered it.
    .filter(({ question }) => !question)
    .map((recipe): Candidate => {
      const { title, description } = recipe;
      return { kind: "recipe", title, description, body: "", draft: () => draftRecipe(source, recipe) };
    });
  const fromPacks = packs
    .filter(({ name }) => !app.packs?.some((listed) => listed.name === name))
    .map(({ name, description }): Candidate => {
      const body = source.packs?.texts.find((text) => text.name === name)?.yaml ?? "";
      return { kind: "pack", title: name, description, body, draft: () => draftPack(source, name, body) };
    });

  return (await bestMatches(request, [...fromRecipes, ...fromPacks])).flatMap(({ kind, title, description, draft }) => {
    const yaml = draft();
    return yaml === undefined ? [] : { appId, kind, title, description, yaml, base };
  });
}

/**
 * Ranks the candidates with Postgres's English text search, which leaves out words such as "the" and finds "deletes" by
 * "deleting".
 */
async function bestMatches(request: string, candidates: Candidate[]): Promise<Candidate[]> {
  const headings = candidates.map(({ title, description }) => `${title.replace("/", " ")} ${description}`);
  const rows = await db().$queryRaw<{ place: number }[]>`
    SELECT place::int - 1 AS place
    FROM unnest(${headings}::text[], ${candidates.map(({ body }) => body)}::text[]) WITH ORDINALITY AS texts (heading, body, place),
      LATERAL (SELECT setweight(to_tsvector('english', heading), 'A') || strip(to_tsvector('english', left(body, 100000)))) AS document (words),
      LATERAL (SELECT replace(plainto_tsquery('english', ${storable(request)})::text, ' & ', ' | ')::tsquery) AS search (any_word)
    WHERE words @@ any_word
    ORDER BY ts_rank(words, any_word) DESC, place LIMIT ${mostMatches}`;
  return rows.flatMap(({ place }) => candidates[place] ?? []);
}
