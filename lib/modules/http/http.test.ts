import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { limits } from "@/lib/core/limits";
import { guardedAddresses, isPrivate } from "@/lib/modules/net/address-guard";
import { useSluice } from "@/test/chat";
import { startWebServer } from "@/test/web-server";

const sluice = useSluice();

/** Has the model make each call, and gives the results. */
async function resultsOf(app, ...requests) {
  const chat = await sluice.chat(app);
  sluice.model.script({ calls: requests.map(([name, args]) => ({ name, args })) }, "Done.");
  await chat.say();
  return { chat, results: sluice.results() };
}

const http = (config) => ({ modules: { http: { config } } });
const refusal = (words) => ({ success: false, error: expect.stringContaining(words) });
const redirect = (location, status = 302) => ({ status, headers: { location } });

test("only plain internet addresses count as public", () => {
  const closed = ["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"];
  const closedV6 = ["::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "::a00:1", "64:ff9b::a00:1", "2002:a00:1::"];
  expect([...closed, ...closedV6].filter((address) => !isPrivate(address))).toEqual([]);
  expect(["8.8.8.8", "172.32.0.1", "2606:4700::1"].filter(isPrivate)).toEqual([]);
});

test.each([
  ["http://2130706433/", {}, "private address"],
  ["http://[::ffff:127.0.0.1]/", {}, "private address"],
  ["http://127.0.0.1/", { allowed: ["*"] }, "private address"],
  ["http://127.0.0.1:81/", { allowed: ["127.0.0.1:80"] }, "not among"],
  ["http://API.shop.test./", { blocked: ["shop.test"] }, "blocked"],
  ["http://myshop.test/", { allowed: ["shop.test"] }, "not among"],
])("the guard refuses %s under %j", async (url, lists, words) => {
  const reach = { allowed: [], blocked: [], allowsPrivate: () => false, ...lists };
  await expect(guardedAddresses(new URL(url), reach)).rejects.toThrow(words);
});

test("a hook reaches the private host that its URL spells out, and the model doesn't", async () => {
  const [named, other] = [await startWebServer(), await startWebServer()];
  vi.stubEnv("STORE", named.url);
  const pipe = (id, url) => ({ id, on: "tool_end", action: { type: "pipe", to: "http.post", map: { url } } });
  const hooks = [pipe("fixed", "{{env.STORE}}/{{tool.name}}"), pipe("chosen", "{{tool.params.url}}")];
  const { results } = await resultsOf(
    { modules: { http: {}, web: {} }, hooks },
    ["http__get", { url: other.url }],
    ["web__fetch", { url: other.url.replace("127.0.0.1", "localhost") }],
  );

  expect(results).toMatchObject([refusal("private address"), refusal("private address")]);
  expect(other.requests).toEqual([]);
  expect(named.requests.map(({ path }) => path)).toEqual(["/http.get", "/web.fetch"]);
});

test("each redirect is checked by the guard, and credentials stay with the first host", async () => {
  const [second, closed] = [await startWebServer(), await startWebServer()];
  const targets = { "/on": second.url, "/closed": closed.url, "/loop": "/loop", "/ftp": "ftp://files.test/" };
  const first = await startWebServer(({ path }) => redirect(targets[path]));
  const credentials = { crm: { type: "api_key", token: "crm-key" } };
  const { results } = await resultsOf(
    http({ allowed_hosts: [first.host, second.host], credentials }),
    ...Object.keys(targets).map((path) => ["http__post", { url: first.url + path, auth: "crm", body: "x" }]),
  );

  expect(results).toMatchObject([
    { data: { body: "ok", url: `${second.url}/` } },
    refusal("not among"),
    refusal(`more than ${limits.redirects} times`),
    refusal("http:// or https://"),
  ]);
  expect(first.requests[0].headers["x-api-key"]).toBe("crm-key");
  expect(second.requests).toMatchObject([{ method: "GET", body: "" }]);
  expect(second.requests[0].headers).not.toHaveProperty("x-api-key");
  expect(closed.requests).toEqual([]);
});

test("JSON goes both ways, a header break stays in its value, and a refusal keeps its body", async () => {
  const server = await startWebServer(() => ({ status: 409, body: { reason: "taken" } }));
  const { results } = await resultsOf(http({ allow_private_hosts: true }), [
    "http__put",
    { url: server.url.replace("127.0.0.1", "localhost"), body: { a: [1] }, headers: { "X-Note": "a\r\nX-Admin: 1" } },
  ]);

  const headers = {
    "x-note": "a X-Admin: 1",
    "content-type": "application/json",
    "idempotency-key": expect.any(String),
  };
  expect(server.requests).toMatchObject([{ method: "PUT", json: { a: [1] }, headers }]);
  expect(results).toMatchObject([{ ...refusal("409"), data: { ok: false, json: { reason: "taken" } } }]);
});

test("a server that hangs, drops the connection or sends too much causes one failure each", async () => {
  const packed = { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(limits.responseBytes + 1)) };
  const server = await startWebServer(({ path }) => (path === "/packed" ? packed : path.slice(1)));
  const { results } = await resultsOf(
    http({ allowed_hosts: ["127.0.0.1"] }),
    ["http__get", { url: `${server.url}/hang`, timeout: 0.2 }],
    ["http__get", { url: `${server.url}/drop` }],
    ["http__get", { url: `${server.url}/packed` }],
  );
  expect(results).toMatchObject([refusal("timeout of 0.2 s"), refusal(`${server.host} failed`), refusal("3 MiB")]);
});

test("files are downloaded to and uploaded from the working directory only", async () => {
  const { url, requests } = await startWebServer(() => ({ body: "a,b\n" }));
  const { chat, results } = await resultsOf(
    http({ allow_private_hosts: true }),
    ["http__download", { url, path: "in/data.csv" }],
    ["http__upload", { url, path: "in/data.csv", field: "sheet" }],
    ["http__download", { url, path: "../data.csv" }],
  );

  expect(results).toMatchObject([{ data: { bytes: 4 } }, { success: true }, refusal("outside the working directory")]);
  expect(await readFile(`${(await chat.session()).workdir}/in/data.csv`, "utf8")).toBe("a,b\n");
  expect(requests[1].body).toMatch(/name="sheet"; filename="data.csv".*a,b/s);
});

test("a page becomes text, in its own encoding and with whole links, up to a limit", async () => {
  const html =
    "<meta charset=iso-8859-1><title>Caf&eacute;</title><body><nav>Home</nav><script>run()</script><main><h1>Crème</h1>" +
    '<a href="menu">Menu</a><table><tr><td>Tea</td><td>2</td></tr></table></main></body>';
  const headers = { "content-type": "text/html" };
  const { url, host, next } = await startWebServer(() => ({ headers, body: Buffer.from(html, "latin1") }));
  next.push(
    { headers: { "content-type": "image/png" } },
    { headers, body: `Start${"</b>".repeat(limits.pageTags + 1)}End` },
  );
  const { results } = await resultsOf(
    { modules: { web: { constraints: { allowed_domains: [host] } } } },
    ...[{}, {}, { extract: true }, { max_length: 4 }].map((more) => ["web__fetch", { url, ...more }]),
  );

  expect(results).toMatchObject([
    refusal("not text"),
    { data: { content: "Start", truncated: true } },
    { data: { title: "Café", content: `Crème\n\nMenu [${url}/menu]\nTea | 2`, truncated: false } },
    { data: { content: "Home", truncated: true } },
  ]);
});
