import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { recipes } from "@/lib/core/spec/graph/recipes";
import { draftPack, draftRecipe } from "./ready-made";

const packs = readdirSync("packs").map((file) => ({
  name: `sluice/${file.replace(".yaml", "")}`,
  yaml: readFileSync(`packs/${file}`, "utf8"),
  version: 1,
}));
const agents = "agents: [{id: main, brain: {provider: demo}}]\n";
const firedIn = (yaml) => parse(yaml).dev.tests.map(({ expect }) => expect.fired[0]);

describe.each([
  ["no agents", ""],
  ["no tools", agents],
  ["a shell", `${agents}tools: {modules: {shell: {}}}\n`],
])("in an app with %s", (_, rest) => {
  const source = { text: `app: {app_id: shop, name: Shop}\n${rest}`, packs: { texts: packs } };

  test.each(Object.values(recipes).filter(({ question }) => !question))("$title comes with a test", (recipe) => {
    const yaml = draftRecipe(source, recipe);
    expect(firedIn(yaml)).toEqual([parse(yaml).runtime.hooks[0].id]);
  });

  test.each(packs)("$name comes with a test", ({ name, yaml }) => {
    expect(firedIn(draftPack(source, name, yaml))).toEqual([expect.stringContaining(`${name}/`)]);
  });
});
