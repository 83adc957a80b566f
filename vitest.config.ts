import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@/": fileURLToPath(new URL("./", import.meta.url)) } },
  test: {
    globalSetup: "test/global-setup.ts",
    // Most tests wait on Postgres or a child process, so even two cores keep three workers busy.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 30_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "source",
          include: ["{app,cli,client,components,lib,scripts,test}/**/*.test.{ts,tsx}"],
          exclude: ["test/server/**", "test/limits.test.ts"],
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
