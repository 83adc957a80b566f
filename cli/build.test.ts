import { expect, onTestFinished, test, vi } from "vitest";
import { runBuild } from "./build";

test("a build's output is shown only if it fails, and then all of it", async () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const prints = 'console.log("route ".repeat(50000)); console.error("No such module");';

  await runBuild(["-e", prints]);
  expect(write.mock.calls.join("")).toMatch(/^Building the pages[^\n]*\n$/);

  const { message } = await runBuild(["-e", `${prints} process.exitCode = 1`]).catch((error) => error);
  expect(message).toContain("No such module");
  expect(message).toMatch(/The build failed\. Fix the error above, then start again\.$/);
  expect(message.length).toBeGreaterThan(300_000);
});
