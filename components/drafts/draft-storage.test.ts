import { expect, test } from "vitest";
import { z } from "zod";
import { DraftStorage } from "./draft-storage";

function fakeStorage(items = new Map()) {
  return {
    items,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

const kind = { name: "desk", schema: z.object({ text: z.string() }) };

/** Loads the document in a tab. Giving an earlier tab's `session` makes it a reload or a duplicate of that tab. */
function load(local, session = fakeStorage(), fits = () => true) {
  const page = new DraftStorage(() => ({ local, session }));
  return {
    page,
    session,
    resumed: page.resume(kind, fits)?.text,
    type: (text) => page.keep(kind, { text }),
    others: () => page.others(kind).map(({ value }) => value.text),
  };
}

test("each tab gets its own draft back, after another page and after a reload", () => {
  const local = fakeStorage();
  const a = load(local);
  a.type("from A");
  const b = load(local);
  expect(b.resumed).toBeUndefined();
  b.type("from B");
  expect(a.page.resume(kind, () => true)).toEqual({ text: "from A" });

  b.page.keep(kind, undefined);
  a.page.setOpen(false);
  expect(load(local, b.session).resumed).toBeUndefined();
  const reloaded = load(local, a.session);
  expect([reloaded.resumed, reloaded.others()]).toEqual(["from A", []]);
});

test("when both tabs are closed, a new tab resumes one draft and can swap it for the other", () => {
  const local = fakeStorage();
  for (const [index, tab] of [load(local), load(local)].entries()) {
    tab.type(`draft ${index}`);
    tab.page.setOpen(false);
  }
  const next = load(local);
  expect([next.resumed, ...next.others()].sort()).toEqual(["draft 0", "draft 1"]);
  next.page.take(kind, next.page.others(kind)[0]);
  expect(next.others()).toEqual([next.resumed]);
});

test("a duplicated tab starts from a copy of the draft", () => {
  const local = fakeStorage();
  const first = load(local);
  first.type("shared");
  const copy = load(local, fakeStorage(new Map(first.session.items)));
  copy.type("changed");
  expect([copy.resumed, copy.others(), first.others()]).toEqual(["shared", ["shared"], ["changed"]]);
});

test("a draft that doesn't fit is offered and not resumed", () => {
  const tab = load(fakeStorage());
  tab.type("of a deleted app");
  expect(tab.page.resume(kind, () => false)).toBeUndefined();
  expect(tab.others()).toEqual(["of a deleted app"]);
});

test("a draft from the first release is resumed, and a damaged one or another document's is not", () => {
  const items = { desk: '{"text": "old"}', "desk#broken": "{", "desk-2": '{"text": "other"}' };
  const tab = load(fakeStorage(new Map(Object.entries(items))));
  expect([tab.resumed, tab.others()]).toEqual(["old", []]);
});

test("blocked storage is reported, and the draft lasts as long as the page", () => {
  const page = new DraftStorage(() => {
    throw new Error("Access is denied.");
  });
  page.keep(kind, { text: "typed" });
  expect([page.isStored(kind), page.hasUnstored()]).toEqual([false, true]);
  expect(page.resume(kind, () => true)).toEqual({ text: "typed" });
  page.keep(kind, undefined);
  expect(page.hasUnstored()).toBe(false);
});
