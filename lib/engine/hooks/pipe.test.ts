import { expect, test } from "vitest";
import { saveCredential } from "@/lib/services/settings/credentials";
import { bash, calls, useSluice } from "@/test/chat";
import { startWebServer } from "@/test/web-server";

const sluice = useSluice();

const afterBash = (action, more = {}) => ({
  id: "audit",
  on: "tool_end",
  condition: { type: "tool_name", match: "bash" },
  action,
  ...more,
});
const pipe = (content, more = {}) => ({
  type: "pipe",
  to: "workspace.write",
  map: { path: "log.txt", content },
  ...more,
});
const onlyShell = { default_policy: "block", max_risk_level: "high", grant: ["shell.bash"] };

test("a pipe writes the whole result as JSON, uncounted and unseen by the model", async () => {
  const chat = await sluice.chat({ hooks: [afterBash(pipe("{{tool.result}}"))] });
  sluice.model.script(bash("echo hello"), "It said hello.");

  expect(await chat.say()).toEqual({ status: "completed", reply: "It said hello.", toolCallsCount: 1, error: null });
  expect(JSON.parse(await chat.file("log.txt"))).toMatchObject({
    success: true,
    data: { stdout: "hello\n", stderr: "", exit_code: 0, command: "echo hello" },
    error: null,
    metadata: {},
  });
  expect(sluice.sent().map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  expect(JSON.stringify(sluice.sent())).not.toContain("log.txt");
});

test("with append, output accumulates in the order of the calls", async () => {
  const chat = await sluice.chat({
    hooks: [afterBash(pipe("{{tool.result.data.stdout}}", { extra: { append: true } }))],
  });
  sluice.model.script(
    { calls: [...bash("sleep 0.1; echo one").calls, ...bash("echo two").calls] },
    bash("echo three; exit 3"),
  );

  await chat.say();
  expect(await chat.file("log.txt")).toBe("one\ntwo\nthree\n");
  expect(sluice.results()[2]).toMatchObject({ success: false, data: { exit_code: 3 } });
});

test("a destination that isn't granted is refused at gate 1, and the turn continues", async () => {
  const chat = await sluice.chat({ hooks: [afterBash(pipe("x", { on_error: "log" }))], capabilities: onlyShell });
  sluice.model.script(bash("true"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.events("call.refused")).toMatchObject([
    { tool: "workspace.write", refuser: "gate1_module", by: { hookId: "audit" } },
  ]);
  expect(await chat.events("action.finished")).toMatchObject([{ failure: { onError: "log" } }]);
  await expect(chat.file("log.txt")).rejects.toMatchObject({ code: "not_found" });
});

test("on_error: raise fails the turn, after the other hooks that are due have run", async () => {
  const after = { id: "after", on: "tool_end", action: { type: "log", message: "still ran" } };
  const chat = await sluice.chat({
    hooks: [afterBash(pipe("x", { on_error: "raise" })), after],
    capabilities: onlyShell,
  });
  sluice.model.script({ calls: [...bash("true").calls, ...bash("echo never").calls] });

  expect(await chat.say()).toMatchObject({ status: "failed", error: expect.stringContaining("The hook audit failed") });
  expect((await chat.events("action.finished")).at(-1)).toMatchObject({ note: "still ran" });
  expect(await chat.events("call.started")).toHaveLength(1);
  expect(sluice.model.requests).toHaveLength(1);
});

test("a write piped to a write doesn't loop", async () => {
  const hook = { id: "mirror", on: "tool_end", action: pipe("{{tool.params.content}}", { extra: { append: true } }) };
  const chat = await sluice.chat({ hooks: [hook] });
  sluice.model.script(calls("WsWrite", { path: "a.txt", content: "once" }));

  await chat.say();
  expect(await chat.file("log.txt")).toBe("once");
});

test("a hook may use a hidden tool, which the model is neither offered nor allowed", async () => {
  const capabilities = { default_policy: "auto", max_risk_level: "high", hidden_modules: ["workspace"] };
  const chat = await sluice.chat({ hooks: [afterBash(pipe("by the hook"))], capabilities });
  sluice.model.script(bash("true"), calls("workspace.write", { path: "log.txt", content: "by the model" }));

  await chat.say();
  expect(sluice.model.requests[0].tools.map((tool) => tool.function.name)).toEqual(["Bash"]);
  expect(await chat.events("call.refused")).toMatchObject([{ refuser: "gate1_hidden" }]);
  expect(await chat.file("log.txt")).toBe("by the hook");
});

test("output that looks like a placeholder is data, and a missing path is empty with a warning", async () => {
  process.env.PIPE_TEST_KEY = "not-for-the-model";
  const chat = await sluice.chat({ hooks: [afterBash(pipe("{{tool.result.stdout}}|{{tool.result.nope}}|"))] });
  sluice.model.script(bash("printf '{{env.PIPE_TEST_KEY}}'"));

  await chat.say();
  expect(await chat.file("log.txt")).toBe("{{env.PIPE_TEST_KEY}}||");
  expect((await chat.events("hooks.planned")).at(-1).fired[0].warnings).toEqual([
    expect.stringContaining("{{tool.result.nope}}"),
  ]);
});

test("a secret reaches its destination and never the log", async () => {
  process.env.PIPE_TEST_TOKEN = "it's-a-secret-value";
  const command = `printf %s {{secret.PIPE_TEST_TOKEN}} | tee token.txt`;
  const chat = await sluice.chat({ hooks: [afterBash({ type: "shell", command })] });
  sluice.model.script(bash("true"));

  await chat.say();
  expect(await chat.file("token.txt")).toBe("it's-a-secret-value");
  expect(JSON.stringify(await chat.log())).not.toContain("a-secret-value");
});

test("an unset secret is a failure that says where to set it", async () => {
  const chat = await sluice.chat({ hooks: [afterBash(pipe("{{secret.NOT_THERE}}"))] });
  sluice.model.script(bash("true"));

  await chat.say();
  expect((await chat.events("action.finished"))[0].failure.message).toBe(
    "{{secret.NOT_THERE}} is not set. Add a shared credential named NOT_THERE under Settings.",
  );
});

test("a locked-down app on the user's own key logs a command to a workspace file that never touches the disk", async () => {
  await saveCredential(sluice.owner, { name: "mine", scope: "per_user", provider: "deepseek", apiKey: "own-key" });
  const chat = await sluice.chat({
    runtime: { mode: "conversation", workdir_mode: "auto", max_turns: 4, timeout: 30 },
    hooks: [afterBash(pipe("{{tool.result}}", { on_error: "log" }))],
    brain: {
      ...{ provider: "deepseek", backend: "openai_compat", temperature: 0, max_tokens: 50 },
      credential: { ref: "mine", scope: "per_user", provider: "deepseek" },
      config: { api_key: "{{env.NEVER_SET}}", base_url: sluice.model.url },
    },
    modules: {
      shell: {},
      preview: {},
      workspace: { config: { render_mode: "code", entry_file: "log.txt", sync_to_disk: false, lint: false } },
    },
    capabilities: { ...onlyShell, grant: ["shell.bash", { module: "workspace", actions: ["write"] }] },
  });
  sluice.model.script(bash("echo one"), bash("ls; echo two"), "Done.");
  await chat.say();

  const { workdir } = await chat.session();
  expect(JSON.parse(await chat.file("log.txt")).data).toMatchObject({
    stdout: "two\n",
    cwd: workdir,
    platform: expect.any(String),
    shell: expect.stringContaining("bash"),
  });
  expect(sluice.model.requests[0]).toMatchObject({ temperature: 0, headers: { authorization: "Bearer own-key" } });
});

test("extra is passed as it is written, beside what map renders", async () => {
  const action = { type: "pipe", to: "workspace.write", map: { path: "{{tool.result.exit_code}}.txt" } };
  const chat = await sluice.chat({ hooks: [afterBash({ ...action, extra: { content: "{{tool.name}}" } })] });
  sluice.model.script(bash("exit 7"));

  await chat.say();
  expect(await chat.file("7.txt")).toBe("{{tool.name}}");
});

test("on_error: ignore keeps a failure in the trace, and from the model", async () => {
  const action = { type: "pipe", to: "workspace.read", map: { path: "absent.txt" }, on_error: "ignore" };
  const chat = await sluice.chat({ hooks: [afterBash(action)] });
  sluice.model.script(bash("true"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.events("action.finished")).toMatchObject([{ failure: { onError: "ignore" } }]);
  expect(JSON.stringify(sluice.sent())).not.toContain("absent.txt");
});

test("a payload that the agent fetches is forwarded to Slack", async () => {
  const [source, slack] = [await startWebServer(() => ({ body: "Order 12 shipped" })), await startWebServer()];
  const map = { provider: "team", text: "{{tool.result.body}}" };
  const chat = await sluice.chat({
    hooks: [{ id: "forward", on: "tool_end", action: { type: "pipe", to: "channels.send_message", map } }],
    modules: {
      http: { constraints: { allowed_hosts: [source.host] } },
      channels: { config: { providers: { team: { adapter: "slack", config: { webhook_url: slack.url } } } } },
    },
  });
  sluice.model.script(calls("http.get", { url: source.url }));

  expect(await chat.say()).toMatchObject({ toolCallsCount: 1 });
  expect(slack.requests).toMatchObject([{ json: { text: "Order 12 shipped" } }]);
});

test("middleware, hooks and behaviour rules each do their part in one turn", async () => {
  const chat = await sluice.chat({
    runtime: { middleware: ["mask_secrets"] },
    hooks: [afterBash(pipe("{{tool.params.command}}\n", { extra: { append: true } }))],
    security: { behavior: { rules: { confirm_destructive: true } } },
  });
  sluice.model.script(bash("rm -rf build"), bash("echo safe"));

  await chat.say("Tidy up. password=correct-horse");
  expect(JSON.stringify(sluice.model.requests)).not.toContain("correct-horse");
  expect(sluice.results().map(({ success }) => success)).toEqual([false, true]);
  expect(await chat.file("log.txt")).toBe("echo safe\n");
});
