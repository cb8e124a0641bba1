// Loaded only when BARTIZAN_METRICS_PORT is set.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { TIMED_OUT, withDeadline } from '../common/deadline.js';
import { messageOf, StartError } from '../common/start-error.js';
import type { Log } from '../logging/log.js';
import { type Count, Metrics, type MetricSpec, type Observe, type ReadSamples } from './metrics.js';

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

/** Within the ten seconds that Prometheus waits: a scrape matters most when the database hangs. */
const READ_MS = 3000;

interface Definition {
  name: string;
  help: string;
  labelNames: string[];
  registers: Registry[];
}

/** Serves /metrics on a port of its own, so that no ingress rule can make it public by mistake. */
export class PrometheusMetrics extends Metrics {
  private readonly registry = new Registry();
  private readonly server = createServer((request, reply) => void this.answer(request, reply));

  static async open(host: string, port: number, log: Log): Promise<Metrics> {
    const metrics = new PrometheusMetrics();
    collectDefaultMetrics({ register: metrics.registry });
    try {
      await once(metrics.server.listen(port, host).unref(), 'listening');
    } catch (error) {
      const place = `BARTIZAN_METRICS_HOST ${host} and BARTIZAN_METRICS_PORT ${port}`;
      throw new StartError(`Cannot listen on ${place}: ${messageOf(error)}`);
    }
    log.info('Serving metrics', { port: (metrics.server.address() as AddressInfo).port });
    return metrics;
  }

  counter(spec: MetricSpec): Count {
    const counter = this.known<Counter>(spec) ?? new Counter(this.define(spec));
    return (labels, amount = 1) => counter.inc(labels, amount);
  }

  durations(spec: MetricSpec): Observe {
    const histogram =
      this.known<Histogram>(spec) ?? new Histogram({ ...this.define(spec), buckets: BUCKETS });
    return (labels, seconds) => histogram.observe(labels, seconds);
  }

  gauge(spec: MetricSpec, read: ReadSamples): void {
    new Gauge({
      ...this.define(spec),
      async collect(): Promise<void> {
        const reading = Promise.resolve().then(read);
        const samples = await withDeadline(reading, READ_MS).catch(() => []);
        this.reset();
        if (samples === TIMED_OUT) return;
        for (const { labels = {}, value } of samples) this.set(labels, value);
      },
    });
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  /** In `serve`, each service asks for the same metrics. */
  private known<Kind>({ name }: MetricSpec): Kind | undefined {
    return this.registry.getSingleMetric(`bartizan_${name}`) as Kind | undefined;
  }

  private define({ name, help, labels = [] }: MetricSpec): Definition {
    return { name: `bartizan_${name}`, help, labelNames: labels, registers: [this.registry] };
  }

  private async answer({ url }: IncomingMessage, reply: ServerResponse): Promise<void> {
    if (url?.split('?')[0] !== '/metrics') return void reply.writeHead(404).end('See /metrics\n');
    try {
      const text = await this.registry.metrics();
      reply.writeHead(200, { 'content-type': this.registry.contentType }).end(text);
    } catch (error) {
      reply.writeHead(500).end(messageOf(error));
    }
  }
}
