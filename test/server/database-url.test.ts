import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { clusterFiles } from "@/lib/host/cluster-files";
import { settings } from "@/lib/host/settings";
import { db, pool } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { newHome } from "@/test/home";
import { launch, sluice, startServer } from "@/test/server";

useDatabase();

test("with DATABASE_URL, the server migrates that database and makes none of its own", async () => {
  await pool().query("DROP SCHEMA public, graphile_worker CASCADE; CREATE SCHEMA public");

  const server = await startServer({ env: { DATABASE_URL: settings().databaseUrl } });
  onTestFinished(() => server.stop());

  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  expect(await db().user.findMany()).toMatchObject([{ email: "owner@localhost" }]);
  expect(existsSync(clusterFiles(server.home).root)).toBe(false);
  expect(await server.loginLink()).toContain(server.url);
  expect((await sluice(["login"], { SLUICE_HOME: server.home })).stderr).toContain("started with DATABASE_URL");
});

test("a wrong method gets 405 with the usual error, and every route gets 503 while Postgres is down", async () => {
  const database = new URL(settings().databaseUrl);
  const port = Number(database.port);
  const sockets = [];
  const relay = createServer((socket) => {
    sockets.push(socket);
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  database.port = relay.address().port;
  const token = "a-token-that-is-long-enough-for-this-test";
  const env = { DATABASE_URL: database.href, SLUICE_SECRET: settings().secret, SLUICE_TOKEN: token };
  const server = await startServer({ env });
  onTestFinished(() => server.stop("SIGKILL"));
  const signedIn = await fetch(await server.loginLink(), { redirect: "manual" });
  const cookie = signedIn.headers.get("set-cookie").split(";")[0];
  const ask = async (method, path, headers = { authorization: `Bearer ${token}` }) => {
    // Claude Code's route reads the event first, since it answers a call with a denial rather than a status.
    const body = method === "POST" ? '{"session_id":"s","hook_event_name":"Stop"}' : undefined;
    const response = await fetch(server.url + path, { method, headers, body });
    return [response.status, (await response.json()).error?.code, response.headers.get("allow")];
  };

  expect(await ask("DELETE", "/api/v1/apps")).toEqual([405, "method_not_allowed", expect.stringContaining("GET")]);
  expect(await ask("GET", "/api/v1/runs/any/cancel")).toEqual([405, "method_not_allowed", "OPTIONS, POST"]);
  expect(await ask("GET", "/mcp/any")).toEqual([405, "method_not_allowed", "POST, DELETE"]);

  relay.close();
  for (const socket of sockets) socket.destroy();
  const down = [503, "unavailable", null];
  expect(await ask("GET", "/api/v1/apps", { cookie })).toEqual(down);
  const { paths } = await (await fetch(`${server.url}/api/openapi.json`)).json();
  for (const [path, operations] of Object.entries(paths).filter(([path]) => /^\/api\/(v1|health)/.test(path))) {
    for (const method of Object.keys(operations)) {
      const address = path.replace("{agent}", "claude-code").replace(/\{\w+\}/g, "1");
      expect(await ask(method.toUpperCase(), address), `${method} ${path}`).toEqual(down);
    }
  }
});

test("`sluice worker` runs on that database until it is told to stop", async () => {
  const env = { SLUICE_HOME: newHome(), DATABASE_URL: settings().databaseUrl, SLUICE_SECRET: settings().secret };

  const worker = await launch(["worker"], env, "worker is running");

  expect(await worker.stop()).toBe(0);
});
