import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { clusterFiles, readPostmaster } from "@/lib/host/cluster-files";
import { freePort } from "@/lib/host/free-port";
import { signal, sluice, startServer } from "@/test/server";

const app = `app: { app_id: notes, name: Notes }
agents:
  - id: main
    brain: { provider: demo }
`;

async function start(options?) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

async function savedApp(server) {
  return (await (await server.api("GET", "/api/v1/apps/notes")).json()).yaml;
}

test("Ctrl-C leaves nothing running, even with a live stream open", async () => {
  const server = await start();
  const postgres = readPostmaster(server.home).pid;
  await server.api("PUT", "/api/v1/apps/notes", app);
  const chat = await (await server.api("POST", "/api/v1/apps/notes/sessions", {})).json();
  const stream = await server.api("GET", `/api/v1/sessions/${chat.id}/events`, undefined, {
    Accept: "text/event-stream",
  });
  expect(stream.status).toBe(200);

  expect(await server.stop("SIGINT")).toBe(0);

  expect(server.output()).not.toContain("Gave up");
  expect(signal(postgres, 0)).toBe(false);
  await expect(fetch(server.url)).rejects.toThrow();
});

test("a start after kill -9 of the server replaces the Postgres that it left, and keeps the data", async () => {
  const first = await start();
  const orphan = readPostmaster(first.home).pid;
  await first.api("PUT", "/api/v1/apps/notes", app);
  await first.stop("SIGKILL");
  expect(signal(orphan, 0)).toBe(true);

  const second = await start({ home: first.home });

  expect(await savedApp(second)).toBe(app);
  expect(readPostmaster(first.home).pid).not.toBe(orphan);
});

test("a start after kill -9 of everything doesn't kill the process that has since got Postgres's id", async () => {
  const first = await start();
  await first.api("PUT", "/api/v1/apps/notes", app);
  await first.killAll();
  const bystander = spawn("sleep", ["600"]);
  onTestFinished(() => void bystander.kill());
  const { lock } = clusterFiles(first.home);
  writeFileSync(lock, readFileSync(lock, "utf8").replace(/^\d+/, String(bystander.pid)));

  const second = await start({ home: first.home });

  expect(await savedApp(second)).toBe(app);
  expect(bystander).toMatchObject({ exitCode: null, signalCode: null });
});

test("a server keeps its home to itself, lets `sluice login` find it, and can end with no one reading its output", async () => {
  const server = await start();

  const second = await sluice(["start"], { SLUICE_HOME: server.home, PORT: String(await freePort()) });
  const login = await sluice(["login"], { SLUICE_HOME: server.home });

  expect(second.code).toBe(1);
  expect(second.stderr).toContain(`Sluice is already running in ${server.home}, at ${server.url}`);
  expect(new URL(login.stdout).origin).toBe(server.url);
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);

  server.closeOutput();
  signal(readPostmaster(server.home).pid, "SIGQUIT");
  expect(await server.exited).toBe(1);
});

test("a server whose Postgres ends says so and stops", async () => {
  const server = await start();

  signal(readPostmaster(server.home).pid, "SIGQUIT");

  expect(await server.exited).toBe(1);
  expect(server.output()).toContain("Postgres stopped unexpectedly");
});
