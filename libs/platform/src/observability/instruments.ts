import { z } from 'zod';
import { StartError } from '../common/start-error.js';
import type { Log } from '../logging/log.js';
import {
  type Env,
  flagSetting,
  numberSetting,
  parseSettings,
  urlSetting,
} from '../settings/parse.js';
import type { Settings } from '../settings/settings.js';
import { type Metrics, NO_METRICS } from './metrics.js';
import { NO_TRACING, type Tracing } from './tracing.js';

export interface Instruments {
  metrics: Metrics;
  tracing: Tracing;
}

export const NO_INSTRUMENTS: Instruments = { metrics: NO_METRICS, tracing: NO_TRACING };

const SETTINGS = {
  // Not HOST, which is often public.
  BARTIZAN_METRICS_HOST: z.string().default('127.0.0.1'),
  BARTIZAN_METRICS_PORT: numberSetting(0, 65535).optional(),
  BARTIZAN_TRACES: flagSetting().default(false),
};

const TRACE_SETTINGS = {
  OTEL_EXPORTER_OTLP_ENDPOINT: urlSetting('http', 'https').optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: urlSetting('http', 'https').optional(),
};

/** The SDK would ignore a bad address in silence, and send to a default one. */
function requireCollector(env: Env): void {
  if (Object.values(parseSettings(TRACE_SETTINGS, env)).some(Boolean)) return;
  throw new StartError('BARTIZAN_TRACES needs OTEL_EXPORTER_OTLP_ENDPOINT.');
}

/** Each library is loaded only if it is switched on, so that it otherwise costs nothing. */
export async function openInstruments(
  name: string,
  { env }: Settings,
  log: Log,
): Promise<Instruments> {
  const values = parseSettings(SETTINGS, env);
  const instruments = { ...NO_INSTRUMENTS };
  if (values.BARTIZAN_TRACES) {
    requireCollector(env);
    instruments.tracing = (await import('./open-telemetry.js')).openTelemetry(name);
  }
  const { BARTIZAN_METRICS_HOST: host, BARTIZAN_METRICS_PORT: port } = values;
  if (port !== undefined) {
    const { PrometheusMetrics } = await import('./prometheus.js');
    instruments.metrics = await PrometheusMetrics.open(host, port, log);
  }
  return instruments;
}
