import { AsyncLocalStorage } from "node:async_hooks";
import {
  type Attributes,
  ROOT_CONTEXT,
  type Span,
  type SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { z } from "zod";
import { logger } from "./logger";
import { SetupError } from "./setup-error";
import { shared } from "./shared";

// The provider is not made global, or Next would add spans of its own, with every URL in them.
const tracing = shared("tracing", () => ({
  tracer: undefined as Tracer | undefined,
  parent: new AsyncLocalStorage<Span>(),
}));

/** Starts exporting spans if the standard `OTEL_*` settings name an endpoint. Returns the function that flushes and stops. */
export async function startTracing(): Promise<() => Promise<void>> {
  const { env } = process;
  const isAsked = env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || env.OTEL_TRACES_EXPORTER;
  if (!isAsked || env.OTEL_TRACES_EXPORTER === "none" || env.OTEL_SDK_DISABLED === "true") return async () => {};

  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || "http/protobuf";
  if (!["http/protobuf", "http/json"].includes(protocol) || (env.OTEL_TRACES_EXPORTER || "otlp") !== "otlp") {
    throw new SetupError(
      "Sluice exports spans by OTLP over HTTP. Set OTEL_TRACES_EXPORTER to otlp, and the protocol to http/protobuf or http/json.",
    );
  }
  // OpenTelemetry would ignore a malformed address, and send the spans to its default one.
  const address = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || env.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (address && !z.url({ protocol: /^https?$/ }).safeParse(address).success) {
    logger.error("No spans are exported. The OTLP endpoint must look like http://collector.example.com:4318.");
    return async () => {};
  }
  const [{ BasicTracerProvider, BatchSpanProcessor }, resources, { OTLPTraceExporter }] = await Promise.all([
    import("@opentelemetry/sdk-trace-base"),
    import("@opentelemetry/resources"),
    protocol === "http/json"
      ? import("@opentelemetry/exporter-trace-otlp-http")
      : import("@opentelemetry/exporter-trace-otlp-proto"),
  ]);
  const provider = new BasicTracerProvider({
    resource: resources
      .resourceFromAttributes({ "service.name": "sluice" })
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  tracing.tracer = provider.getTracer("sluice");
  return () => {
    tracing.tracer = undefined;
    return provider.shutdown();
  };
}

/** Runs `work` in a span. Attributes are ids, names and counts: never a message, an argument or a result. */
export function inSpan<T>(name: string, attributes: Attributes, work: () => Promise<T>, kind?: SpanKind): Promise<T> {
  const { tracer, parent } = tracing;
  if (!tracer) return work();
  const outer = parent.getStore();
  const span = tracer.startSpan(name, { attributes, kind }, outer ? trace.setSpan(ROOT_CONTEXT, outer) : ROOT_CONTEXT);
  return parent.run(span, work).finally(() => span.end());
}

/** Adds to the current span. `error.type` also marks it as failed. */
export function noteInSpan(attributes: Attributes): void {
  const span = tracing.tracer && tracing.parent.getStore();
  span?.setAttributes(attributes);
  if (attributes["error.type"]) span?.setStatus({ code: SpanStatusCode.ERROR });
}
