import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const pure = ["{components,lib/core,test/packs}/**/*.test.{ts,tsx}"];

export default defineConfig({
  resolve: { alias: { "@/": fileURLToPath(new URL("./", import.meta.url)) } },
  test: {
    globalSetup: "test/global-setup.ts",
    // Most tests wait on Postgres or a child process, so even two cores keep three workers busy.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 30_000,
    hookTimeout: 120_000,
    projects: [
      // This code does no I/O and keeps nothing but caches, so its test files can share their modules.
      { extends: true, test: { name: "pure", include: pure, isolate: false } },
      {
        extends: true,
        test: {
          name: "source",
          include: ["{app,cli,client,components,lib,scripts,test}/**/*.test.{ts,tsx}"],
          exclude: ["test/server/**", "test/limits.test.ts", ...pure],
          isolate: false,
          setupFiles: "test/fresh-file.ts",
        },
      },
      {
        extends: true,
        test: { name: "limits", include: ["test/limits.test.ts"], execArgv: ["--max-old-space-size=512"] },
      },
      { extends: true, test: { name: "server", include: ["test/server/*.test.ts"], testTimeout: 120_000 } },
    ],
  },
});
