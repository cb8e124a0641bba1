// Loaded only when BARTIZAN_TRACES is on. Nothing is registered globally: the trace travels with
// the request id, and pg-boss would otherwise add a span for every poll.
import {
  defaultTextMapGetter,
  ROOT_CONTEXT,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { withDeadline } from '../common/deadline.js';
import { productVersion } from '../common/version.js';
import type { Tracing } from './tracing.js';

const KINDS = { server: SpanKind.SERVER, client: SpanKind.CLIENT, consumer: SpanKind.CONSUMER };

/** A collector that is down must not hold up a restart. */
const LAST_EXPORT_MS = 2000;

function toTraceParent({ traceId, spanId, traceFlags }: SpanContext): string {
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}

/** The SDK reads the standard OTEL_ settings by itself: endpoint, headers, sampler and resource. */
export function openTelemetry(serviceName: string): Tracing {
  const own = { 'service.name': serviceName, 'service.version': productVersion() };
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes(own).merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer('bartizan');
  const propagator = new W3CTraceContextPropagator();

  return {
    start(name, kind, traceparent) {
      const parent = propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter);
      const span = tracer.startSpan(name, { kind: KINDS[kind] }, parent);
      return {
        traceParent: toTraceParent(span.spanContext()),
        end(failure, attributes = {}) {
          span.setAttributes({ ...attributes, 'error.type': failure });
          if (failure) span.setStatus({ code: SpanStatusCode.ERROR });
          span.end();
        },
      };
    },
    async close() {
      await withDeadline(provider.shutdown(), LAST_EXPORT_MS).catch(() => undefined);
    },
  };
}
