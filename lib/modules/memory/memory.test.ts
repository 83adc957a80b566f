import { expect, test } from "vitest";
import { useDatabase } from "@/test/database";
import { moduleSession } from "@/test/module-session";

useDatabase();

test("the goal, facts and tasks of a chat are in its system prompt, and in no other's", async () => {
  const { call, prompt } = await moduleSession();
  await call("memory.set_goal", { goal: "Draft" });
  await call("memory.set_goal", { goal: "Ship the release" });
  await call("memory.remember", { content: "Tests need Postgres" });
  await call("memory.task_create", { subject: "Tag it", description: "as v2" });
  await call("memory.task_update", { task_id: "t1", status: "in_progress" });

  expect(await prompt("memory")).toBe(
    "## Your memory\n\nGoal: Ship the release\n\nFacts:\n- Tests need Postgres\n\nTasks:\n- t1 [in_progress] Tag it: as v2",
  );
  expect(await (await moduleSession()).prompt("memory")).toBeUndefined();
});

test("a fact is kept once, and the oldest is removed past max_facts", async () => {
  const { call, prompt } = await moduleSession({ config: { max_facts: 2 } });
  for (const content of ["one", "two", "three", "three"]) await call("memory.remember", { content });
  expect(await prompt("memory")).toMatch(/Facts:\n- two\n- three$/);
});

test("a secret is taken out before a fact is kept", async () => {
  const { call } = await moduleSession();
  const content = `Use sk-${"a".repeat(24)} or DB_PASSWORD=tidewater today`;

  expect((await call("memory.remember", { content })).data.content).toBe(
    "Use [REDACTED] or DB_PASSWORD=[REDACTED] today",
  );
  expect((await call("memory.remember", { content }, { config: { redact_secrets: false } })).data).toEqual({ content });
});

test("tasks made at the same moment get their own ids, up to max_todos", async () => {
  const { call } = await moduleSession({ config: { max_todos: 3 } });
  const tasks = await Promise.all(["a", "b", "c"].map((subject) => call("memory.task_create", { subject })));

  expect(tasks.map(({ data }) => data.id).sort()).toEqual(["t1", "t2", "t3"]);
  await expect(call("memory.task_create", { subject: "d" })).rejects.toThrow("3 unfinished tasks");
  await expect(call("memory.task_update", { task_id: "t9", status: "blocked" })).rejects.toThrow("t1, t2, t3");
  await expect(call("memory.task_create", { subject: "d" }, { config: { todo_list: false } })).rejects.toThrow(
    "todo_list",
  );
});
