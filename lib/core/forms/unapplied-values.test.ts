import { expect, test } from "vitest";
import { valueAt } from "@/lib/core/json";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { readApp } from "@/lib/core/spec/read-app";
import { followAgent } from "./agent-edits";
import { errorsFrom, writtenFile } from "./file-text";
import { planChange, withoutOutdated, withUnapplied } from "./unapplied-values";

const file = `app: {app_id: a, name: A}
agents:
  - {id: main, brain: {provider: demo}}
runtime:
  entry_agent: main
  middleware:
    - mask_secrets # keep this
  hooks:
    - id: first
      on: tool_end
      action: {type: log, message: one}
    - id: second
      action: {type: log, message: two}
`;
const hook = ["runtime", "hooks", 0];

function openForm() {
  const form = {
    text: file,
    unapplied: [],
    shown: (path) =>
      valueAt(withUnapplied(writtenFile(form.text), withoutOutdated(writtenFile(form.text), form.unapplied)), path),
    change(change, along) {
      const written = writtenFile(form.text);
      const state = {
        written,
        unapplied: withoutOutdated(written, form.unapplied),
        check: (edits) => errorsFrom(form.text, edits),
      };
      const { edits, unapplied } = planChange(change, state, along);
      Object.assign(form, { text: applyEdits(form.text, edits), unapplied });
    },
    set: (path, value, along) => form.change({ type: "set", path, value }, along),
  };
  return form;
}

test("a value that would break the file is shown and explained, while other fields go on being written", () => {
  const form = openForm();
  form.set([...hook, "cooldown"], -5);
  expect(form.text).toBe(file);
  expect(form.unapplied[0].problems).toMatchObject([{ message: "`cooldown` must be at least 0." }]);

  form.set([...hook, "id"], "renamed");
  expect(form.text).toBe(file.replace("first", "renamed"));
  expect(form.shown([...hook, "cooldown"])).toBe(-5);
});

test("a condition is written once it is complete", () => {
  const form = openForm();
  form.set([...hook, "condition"], { type: "param_matches" });
  form.set([...hook, "condition", "param"], "command");
  expect(form.text).toBe(file);
  form.set([...hook, "condition", "pattern"], "^rm");
  expect(readApp(form.text).app.runtime.hooks[0].condition).toMatchObject({ param: "command", pattern: "^rm" });
  expect(form.unapplied).toEqual([]);
});

test("a provider waits for its model, and the two are written together", () => {
  const form = openForm();
  form.set([...hook, "cooldown"], -5);
  form.set(["agents", 0, "brain", "provider"], "ollama");
  expect(form.text).toBe(file);
  form.set(["agents", 0, "brain", "model"], "small");
  expect(form.text).toContain("{provider: ollama, model: small}");
});

test("a list keeps its comments while items are added behind an unfinished one", () => {
  const form = openForm();
  const path = ["runtime", "middleware"];
  form.change({ type: "insert", path, value: { name: "prompt_inject" } });
  form.change({ type: "insert", path, value: { name: "rag_inject" } });
  form.set([...path, 1, "system"], "Be brief.");
  const names = readApp(form.text).app.runtime.middleware.map(({ name }) => name);
  expect(names).toEqual(["mask_secrets", "prompt_inject", "rag_inject"]);
  expect(form.text).toContain("- mask_secrets # keep this");
});

test("an unapplied value doesn't pass to the hook that takes its hook's place", () => {
  const form = openForm();
  form.set([...hook, "cooldown"], -5);
  form.text = applyEdits(form.text, [{ type: "remove", path: hook }]);
  expect(form.shown([...hook, "cooldown"])).toBeUndefined();
});

test("what names an agent follows its new id", () => {
  const form = openForm();
  form.set(["agents", 0, "id"], "lead", followAgent(readApp(file).app, "main", "lead"));
  expect(form.text).toBe(file.replaceAll("main", "lead"));
});
