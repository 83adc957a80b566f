import { expect, test } from "vitest";
import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { redeemLoginLink } from "@/lib/services/accounts/auth";
import { createLoginLink, ensureOwner } from "@/lib/services/accounts/owner";
import { createToken } from "@/lib/services/accounts/tokens";
import { useDatabase } from "@/test/database";
import { route } from "./route-handler";

useDatabase();

const greet = route(
  { query: z.object({ times: z.coerce.number().default(1) }), body: z.object({ name: z.string() }), maxBytes: 1024 },
  ({ actor, query, body }) => ({ from: actor.role, text: `hi ${body.name}`.repeat(query.times) }),
);

async function post(handler, headers, body = '{"name":"you"}', search = "") {
  const init = { method: "POST", headers: { host: "localhost:4000", ...headers }, body, duplex: "half" };
  const response = await handler(new Request(`http://localhost:4000/api${search}`, init), { params: {} });
  return { status: response.status, ...(await response.json()) };
}

async function bearer() {
  const { token } = await createToken(await ensureOwner(), { name: "test" });
  return { authorization: `Bearer ${token}` };
}

async function browser() {
  const [cookie] = await redeemLoginLink((await createLoginLink()).split("/").at(-1), new Headers());
  return { cookie: cookie.split(";")[0] };
}

test("a token or a signed-in browser reaches the handler as its user", async () => {
  expect(await post(greet, await bearer())).toEqual({ status: 200, from: "owner", text: "hi you" });
  expect(await post(greet, await browser(), undefined, "?times=2")).toMatchObject({ text: "hi youhi you" });
});

test("nobody gets 401, before the body is looked at", async () => {
  expect(await post(greet, {}, "not JSON")).toMatchObject({ status: 401, error: { code: "unauthorized" } });
});

test("a wrong token is refused even from a signed-in browser", async () => {
  expect(await post(greet, { ...(await browser()), authorization: "Bearer wrong" })).toMatchObject({ status: 401 });
});

test.each([
  ["http://localhost:4000", 200],
  ["http://localhost:4001", 403],
  ["null", 403],
])("a write with a cookie from the origin %s gets %i", async (origin, status) => {
  expect(await post(greet, { ...(await browser()), origin })).toMatchObject({ status });
});

test.each([
  ["same-origin", "empty", 200],
  ["cross-site", "document", 200],
  ["same-site", "image", 403],
  ["cross-site", "iframe", 403],
])("a read with a cookie, from a %s page into its %s, gets %i", async (site, destination, status) => {
  const headers = { ...(await browser()), "sec-fetch-site": site, "sec-fetch-dest": destination };
  const response = await route({}, () => ({}))(new Request("http://localhost:4000/api", { headers }), { params: {} });
  expect(response.status).toBe(status);
});

test("invalid input is 422 with a diagnostic that names the field", async () => {
  const answer = await post(greet, await bearer(), '{"name":7}');
  expect(answer).toMatchObject({ status: 422, diagnostics: [{ severity: "error", path: "name" }] });
  expect(answer.error.diagnostics).toEqual(answer.diagnostics);
});

test.each([
  ["{name:", "", "not valid JSON"],
  [Buffer.from('{"name":"é"}', "latin1"), "", "not UTF-8"],
  [undefined, "?times=many", "times"],
  [undefined, "?search=%00", "NUL"],
])("the body %s with the query '%s' is refused, saying why", async (body, search, cause) => {
  const { status, error } = await post(greet, await bearer(), body, search);
  expect(status).toBe(422);
  expect(error.message).toContain(cause);
});

test("an endless body is refused at the limit", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(512)) });
  const { status, error } = await post(greet, await bearer(), endless);
  expect(status).toBe(413);
  expect(error.message).toContain("1 KiB");
});

test("a text body arrives as sent", async () => {
  const echo = route({ body: z.string(), bodyAs: "text" }, ({ body }) => ({ body }));
  expect(await post(echo, await bearer(), "\uFEFFa: 1\r\n")).toMatchObject({ body: "\uFEFFa: 1\r\n" });
});

test("a service's error keeps its message, and a fault's is withheld", async () => {
  const failing = (error) => route({}, () => Promise.reject(error));
  expect(await post(failing(new SluiceError("stale", "Read it again.")), await bearer())).toEqual({
    status: 412,
    error: { code: "stale", message: "Read it again." },
  });

  const fault = await post(failing(new Error("password=swordfish")), await bearer());
  expect(fault).toMatchObject({ status: 500, error: { code: "internal" } });
  expect(fault.error.message).not.toContain("swordfish");
});
