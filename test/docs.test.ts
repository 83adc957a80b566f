import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { isPipelineText, readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { readApp } from "@/lib/core/spec/read-app";

const pages = [...readdirSync("."), ...readdirSync("docs", { recursive: true }).map((name) => `docs/${name}`)].filter(
  (name) => name === "README.md" || /^docs\/.*\.md$/.test(name),
);

const fence = /^( *)```(\w*).*\n([\s\S]*?)^\1```$/gm;
const textOf = (page) => readFileSync(page, "utf8");
const proseOf = (page) => textOf(page).replace(fence, "");

const examples = pages.flatMap((page) =>
  [...textOf(page).matchAll(fence)]
    .filter(([, , language]) => /^(json|ya?ml)$/.test(language))
    .map(({ 1: indent, 2: language, 3: text, index, input }) => ({
      place: `${page}:${input.slice(0, index).split("\n").length}`,
      language,
      text: text.replace(new RegExp(`^${indent}`, "gm"), ""),
    })),
);

const agent = { id: "main", brain: { provider: "demo" } };

/** Puts a fragment where it belongs in an app that has every module. */
function appAround(fragment) {
  if (Array.isArray(fragment)) return appAround({ security: { behavior: { rule_definitions: fragment } } });
  if (fragment.sets) return appAround({ security: { behavior: { state_tracking: fragment } } });
  if (fragment.brain) return appAround({ agents: [{ ...agent, ...fragment }] });
  const modules = { ...Object.fromEntries(moduleDeclarations.map(({ id }) => [id, {}])), ...fragment.tools?.modules };
  return {
    app: { app_id: "example", name: "Example" },
    agents: [agent],
    ...fragment,
    tools: { ...fragment.tools, modules },
  };
}

function diagnosticsOf({ language, text }) {
  const value = language === "json" ? JSON.parse(text) : parse(text);
  if (isPipelineText(text)) return readPipeline(text).diagnostics;
  if (value.pack) return readPack(text).diagnostics;
  if (value.app) return readApp(text).diagnostics;
  // JSON that is neither, a GitHub workflow and a compose file only have to parse.
  if (language === "json" || value.jobs || value.services) return [];
  return readApp(stringify(appAround(value))).diagnostics;
}

describe("examples", () => {
  test.each(examples.map((example) => [example.place, example]))("%s reads without a warning", (place, example) => {
    // The reference prints the built-in rules, which also name tools that only an MCP server would bring.
    const counts = ({ severity }) => severity === "error" || !place.startsWith("docs/reference/");
    expect(
      diagnosticsOf(example)
        .filter(counts)
        .map(({ path, message }) => `${path}: ${message}`),
    ).toEqual([]);
  });

  test.each(["runtime: { hoks: [] }", "brain: { provider: openai }", "steps: []"])("%s would not pass", (text) => {
    expect(diagnosticsOf({ language: "yaml", text })).not.toEqual([]);
  });
});

/** As GitHub makes them. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

test.each(pages)("every relative link in %s leads somewhere", (page) => {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/(?:\]\(|\b(?:src|srcset|href)=")([^)"\s]+)/g);
  const broken = [...links]
    .map(([, link]) => link)
    .filter((link) => {
      if (URL.canParse(link)) return false;
      const [file, anchor] = link.split("#");
      const target = file ? path.join(path.dirname(page), decodeURIComponent(file)) : page;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});
