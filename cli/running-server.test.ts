import { expect, onTestFinished, test, vi } from "vitest";
import { lockHome } from "@/lib/host/home-lock";
import { newHome } from "@/test/home";
import { withRunningServer } from "./running-server";

test("a command beside a server that is still migrating says so, and works once it has finished", async () => {
  const home = newHome();
  vi.stubEnv("SLUICE_HOME", home);
  const server = { pid: process.pid, url: "http://127.0.0.1:1", given: [], isMigrating: true };
  onTestFinished(await lockHome(home, server));
  const work = async () => "done";

  await expect(withRunningServer(work)).rejects.toThrow("still preparing its database");
  server.isMigrating = false;
  expect(await withRunningServer(work)).toBe("done");
});
