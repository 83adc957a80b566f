import { hash } from "node:crypto";
import { profiles } from "@/lib/core/agents/agents";
import { outsideTool } from "@/lib/core/agents/outside-tools";
import type { Entry } from "@/lib/core/audit/entry";
import type { IndexedEntry } from "@/lib/core/audit/entry-of-event";
import type { AuditFilter } from "@/lib/core/audit/filter";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { findTool } from "@/lib/core/catalog/toolbox";
import { limits } from "@/lib/core/limits";
import { characterPairs, normalizeForSearch, unspacedRun } from "@/lib/core/search/words";
import { excerpt } from "@/lib/core/text";

/** What is stored beside a listed event: its entry as JSON, and its terms in order with spaces between them. */
export interface Indexed {
  entry: string;
  terms: string;
}

type Facets = { [Name in "app" | "user" | "tool" | "hook" | "kind" | "outcome"]?: string | string[] };

const longestWord = 40;
const longestLine = 300;

/**
 * Stored terms can't be changed, so each entry's terms say which rules made them. Those of version 1 have no
 * punctuation, and the SQL function `search_terms` adds their version and the rest of what they lack.
 */
const versionTerms = { first: "#v1", current: "#v2" };

/** A word with the sign before it, as in `-rf` and `.env`, or signs with no word after them, as in `&&`. */
const token = /[-+./~$@*=<>|&]?[\p{L}\p{M}\p{N}]+|[-+./~$@*=<>|&]+(?![\p{L}\p{M}\p{N}])/gu;
const leadingSigns = /^[-+./~$@*=<>|&]+/;

/**
 * Prepares an entry for storage. Its filter values and its words all become terms in one index, so any search is one
 * lookup.
 */
export function indexed({ searched = [], ...listed }: IndexedEntry): Indexed {
  const { appId: app, userId: user, tool, hooks: hook, step, kind, outcome, text, error } = listed;
  const words = [tool, hook, step, text, error, ...searched].flatMap((value) => termsIn(openingOf(value)));
  const facets = facetTerms({ app, user, tool, hook, kind: step ? [kind, "step"] : kind, outcome }).flat();
  const terms = new Set([versionTerms.current, ...facets, ...words]);
  const entry: Entry = { ...listed, tool: lineOf(tool), text: lineOf(text), error: lineOf(error) };
  return { entry: JSON.stringify(entry), terms: joinTerms([...terms]) };
}

export function joinTerms(terms: string[]): string {
  return terms.toSorted().join(" ");
}

/** The `tsquery` for a filter, or nothing when it names no term. A searched word matches the start of a word. */
export function queryOf({ app, user, tool, hook, kind, outcome, search = "" }: AuditFilter): string | undefined {
  const facets = facetTerms({ app, user, tool: tool && toolIdsOf(tool), hook, kind, outcome });
  const { tokens, runs } = splitText(search);
  const pairs = runs.flatMap((run) => (run.length > 1 ? characterPairs(run).map(exactly) : startingWith(run)));
  const words = [...tokens.map(tokenQuery), ...pairs];
  // A search with no letters or digits must not match everything. One for punctuation alone is limited to entries of
  // version 2, which index it, and one with no term at all gets "#", which no entry has.
  if (search && !/[\p{L}\p{N}]/u.test(search)) words.push(exactly(words.length > 0 ? versionTerms.current : "#"));
  return [...facets.map((anyOf) => `(${anyOf.map(exactly).join(" | ")})`), ...words].join(" & ") || undefined;
}

const exactly = (term: string) => `'${term}'`;
const startingWith = (term: string) => `'${term}':*`;

function tokenQuery(typed: string): string {
  const word = typed.replace(leadingSigns, "");
  if (word === typed) return startingWith(word);
  // Entries of version 1 were indexed without punctuation. There, `-rf` must match the whole word `rf`, or it would
  // find `rfc`.
  const unsigned = word && ` & ${typed.startsWith("-") ? exactly(word) : startingWith(word)}`;
  return `(${startingWith(typed)} | ${exactly(versionTerms.first)}${unsigned})`;
}

/** The ids that a tool may be recorded under, given its id or a name such as `Bash`. */
function toolIdsOf(name: string): string[] {
  const declared = moduleDeclarations.flatMap(({ tools }) => findTool(tools, name)?.id ?? []);
  return [...new Set([name, ...declared, ...profiles.map((agent) => outsideTool(name, agent).id)])];
}

/** A list of terms for each facet. They are hashed, so that each is short, needs no quoting, and can't be imitated by a word in a result. */
function facetTerms(facets: Facets): string[][] {
  const termOf = (name: string, value: string) => `#${hash("sha256", `${name}=${value}`, "base64url").slice(0, 11)}`;
  return Object.entries(facets).flatMap(([name, values]) =>
    values ? [[values].flat().map((value) => termOf(name, value))] : [],
  );
}

function termsIn(text: string): string[] {
  const { tokens, runs } = splitText(text);
  const words = tokens.map((each) => each.replace(leadingSigns, "")).filter(Boolean);
  return [...tokens, ...words, ...runs.flatMap((run) => [...characterPairs(run), run.slice(-1)])];
}

function splitText(text: string): { tokens: string[]; runs: string[] } {
  const normalized = normalizeForSearch(text);
  const tokens = normalized.replace(unspacedRun, " ").match(token) ?? [];
  return { tokens: tokens.map(shortened), runs: normalized.match(unspacedRun) ?? [] };
}

/** The sign before a word doesn't count, so that the word is cut at the same place with and without one. */
function shortened(text: string): string {
  const length = longestWord + Number(leadingSigns.test(text));
  return text.length > length ? [...text].slice(0, length).join("") : text;
}

/** The start of a value's text and numbers, without its keys. It stops early, however large the value is. */
function openingOf(value: unknown, maxLength: number = limits.searchedCharacters): string {
  if (typeof value === "string" || typeof value === "number" || typeof value === "bigint")
    return String(value).slice(0, maxLength);
  if (typeof value !== "object" || value === null) return "";
  let text = "";
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    if (text.length >= maxLength) break;
    text += `${openingOf(item, maxLength - text.length - 1)} `;
  }
  return text;
}

function lineOf(text: string | undefined): string | undefined {
  return text ? excerpt(text, longestLine) : undefined;
}
