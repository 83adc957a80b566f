import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { projectRoot } from "@/lib/host/project-root";
import { readPreview } from "@/lib/services/chats/files";
import { calls, eventually, useSluice } from "@/test/chat";
import { isRunning, uniqueSleep } from "@/test/sleepers";

const sluice = useSluice();

// The sandbox shows a folder on PATH, as it would a global install.
beforeAll(() => {
  const [bin, pyright] = [path.join(sluice.home, "programs"), path.join(projectRoot, "node_modules/pyright")];
  mkdirSync(bin);
  const launcher = `#!/bin/sh\nexec node "${pyright}/langserver.index.js" "$@"\n`;
  writeFileSync(path.join(bin, "pyright-langserver"), launcher, { mode: 0o755 });
  vi.stubEnv("PATH", [bin, pyright, path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter));
});
afterAll(() => void vi.unstubAllEnvs());

const write = (path, content, tool = "WsWrite") => calls(tool, { path, content });
const withLsp = (config = {}, hooks = []) =>
  sluice.chat({ modules: { workspace: { config: { lint: false } }, filesystem: {}, lsp: { config } }, hooks });
const diagnose = (more) => [{ id: "check", on: "tool_end", action: { type: "lsp_diagnose", ...more } }];
const toldModel = () => sluice.results().map(({ data }) => data.diagnostics);
const published = async (chat) => (await readPreview(sluice.owner, chat.id)).resources.diagnostics;

test("pyright's findings reach the model and the Files pane, across imports, and go once they are fixed", async () => {
  const chat = await withLsp();
  sluice.model.script(
    write("prices.py", "def total(count: int) -> int:\n    return count * 2\n"),
    write("café shop.py", 'from prices import total\r\ntotal("three")\r\n'),
  );
  await chat.say();
  const finding = { severity: "error", line: 2, column: 7, code: "reportArgumentType", source: "Pyright" };
  expect(toldModel()).toMatchObject([[], [finding]]);
  expect(await published(chat)).toMatchObject({ "café shop.py": [finding] });

  sluice.model.script(calls("WsEdit", { path: "café shop.py", old_string: '"three"', new_string: "3" }));
  await chat.say();
  expect(toldModel().at(-1)).toEqual([]);
  expect(await published(chat)).toBeUndefined();

  sluice.model.script(calls("WsDelete", { path: "prices.py" }), calls("lsp__diagnostics", { path: "café shop.py" }));
  await chat.say();
  expect(toldModel().at(-1)).toMatchObject([{ code: "reportMissingImports" }]);
});

test("JSON, YAML and TOML need no server, and other files are left alone", async () => {
  const chat = await withLsp();
  sluice.model.script(
    write("a.JSON", '{\n"a": 1\n"b": 2}', "Write"),
    write("b.yml", "\uFEFFa: 1\r\na: 2\r\n"),
    write("c.toml", "a = 1\nb = \n", "Write"),
    write("d.txt", "{"),
  );
  await chat.say();
  expect(toldModel()).toMatchObject([
    [{ source: "json", line: 3 }],
    [{ source: "yaml", line: 2 }],
    [{ source: "toml", line: 2 }],
    undefined,
  ]);
});

test.each([
  [{ inject_result: false }, { told: false, shown: true }],
  [{ publish: false }, { told: true, shown: false }],
  [{ read_from_disk: false }, { told: false, shown: false }],
  [
    { read_from_disk: false, content_field: "content" },
    { told: true, shown: true },
  ],
])("lsp_diagnose with %o", async (options, expected) => {
  const chat = await withLsp({}, diagnose(options));
  sluice.model.script(write("a.json", "{"));
  await chat.say();
  expect({ told: Boolean(toldModel()[0]), shown: Boolean(await published(chat)) }).toEqual(expected);
});

test("a linter is run on the file, whose name stays one word", async () => {
  const chat = await withLsp({ servers: { sh: { command: "grep -Hn TODO", extensions: ["sh"], protocol: "linter" } } });
  sluice.model.script(write("a b; $(true).sh", "ls\n# TODO\n", "Write"));
  await chat.say();
  expect(toldModel()).toMatchObject([[{ line: 2, message: "# TODO", source: "grep" }]]);
});

const hanging = uniqueSleep();

test.each([
  ["is missing", "a.py", { python: "no-such-server --stdio" }, "isn't installed. Install it"],
  ["is the usual one and is missing", "a.tex", {}, "run `cargo install texlab`"],
  ["crashes", "a.py", { python: "echo No licence >&2; exit 4" }, "No licence"],
  ["never answers", "a.py", { python: hanging, timeout: 0.3 }, "no answer in 0.3 s"],
])("a server that %s costs one clear failure, and the write stands", async (_, file, config, why) => {
  const chat = await withLsp(config);
  sluice.model.script(write(file, "x"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.events("action.finished")).toMatchObject([
    { failure: { message: expect.stringContaining(why), onError: "log" } },
  ]);
  expect(await chat.file(file)).toBe("x");
  await eventually(() => isRunning(hanging)).toBe(false);
});
