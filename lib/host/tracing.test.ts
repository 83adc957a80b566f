import { expect, test, vi } from "vitest";
import { logger } from "./logger";
import { startTracing } from "./tracing";

test.each([
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "collector:4318"],
  ["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "10.0.0.5"],
])("%s=%s is reported, and doesn't stop the server", async (name, value) => {
  vi.stubEnv(name, value);
  const error = vi.spyOn(logger, "error").mockClear();

  await (await startTracing())();

  expect(error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("must look like http://"));
});
