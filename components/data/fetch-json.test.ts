import { describe, expect, test } from "vitest";
import { startWebServer } from "@/test/web-server";
import { useConnection } from "./connection";
import { fetchJson, fetchText } from "./fetch-json";

test("one answer can be read as a value or as text", async () => {
  const { url } = await startWebServer(() => ({ body: { done: true } }));

  expect(await fetchJson(url)).toEqual({ done: true });
  expect(await fetchText(url)).toBe('{"done":true}');
});

test("each answer says whether the server is there and the sign-in holds", async () => {
  const { url, next } = await startWebServer();
  const refusal = (status) => ({ status, body: { error: { code: "invalid", message: "No." } } });
  next.push("drop", refusal(401), refusal(422), { status: 502, body: "Bad Gateway" }, { body: {} });

  for (const expected of ["unreachable", "signed out", "connected", "unreachable", "connected"]) {
    await fetchJson(url).catch(() => {});
    expect(useConnection.getState()).toBe(expected);
  }
});

describe.each([
  ["fetchJson", fetchJson],
  ["fetchText", fetchText],
])("%s", (_, read) => {
  test("a refusal keeps its code, its message and its diagnostics", async () => {
    const error = { code: "invalid", message: "The file has an error." };
    const diagnostics = [{ line: 3, message: "Unknown event." }];
    const { url } = await startWebServer(() => ({ status: 400, body: { error, diagnostics } }));

    await expect(read(url)).rejects.toMatchObject({ ...error, diagnostics });
  });

  test("a proxy's error page or a dropped connection says that Sluice can't be reached", async () => {
    const { url, next } = await startWebServer();
    next.push({ status: 502, body: "<h1>Bad Gateway</h1>" }, "drop");

    await expect(read(url)).rejects.toMatchObject({ code: "unavailable" });
    await expect(read(url)).rejects.toMatchObject({ code: "unavailable" });
  });
});
