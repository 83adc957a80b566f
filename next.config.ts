import type { NextConfig } from "next";

const config: NextConfig = {
  distDir: process.env.NEXT_DIST_DIR || ".next",
  serverExternalPackages: [
    "@prisma/adapter-pg",
    "@prisma/client",
    "graphile-worker",
    "pg",
    "pg-cursor",
    "pino",
    "twilio",
    "undici",
  ],
  // Next rewrites a tsconfig unless it extends another. `tsc` checks the types, so the build needn't.
  typescript: { tsconfigPath: "tsconfig.next.json", ignoreBuildErrors: true },
  // The files that the server reads at run time are the user's data, which no build should trace.
  turbopack: { ignoreIssue: [{ path: "**", title: /^Dynamic filesystem access/ }] },
  agentRules: false,
  devIndicators: false,
  // In development Next would print every address and every action's arguments, sign-in links and keys among them.
  logging: false,
  poweredByHeader: false,
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "x-content-type-options", value: "nosniff" },
        // An invitation's address is a secret.
        { key: "referrer-policy", value: "same-origin" },
      ],
    },
  ],
  allowedDevOrigins: ["127.0.0.1"],
  experimental: {
    // Above every limit on what an action takes, so that the user reads our message rather than Next's.
    serverActions: { bodySizeLimit: "16mb" },
    // Preloading every route would block the thread for seconds after a restart, and delay the hook actions that are
    // due.
    preloadEntriesOnStart: false,
    // The minifier moves a generator function into its only caller, where V8 builds it again on every call.
    turbopackMinify: { server: false },
  },
};

export default config;
