import type { Broadcast, Message } from '#contracts';
import { currentContext } from '../logging/request-context.js';
import type { Instruments } from '../observability/instruments.js';
import type { Count } from '../observability/metrics.js';
import type { Tracing } from '../observability/tracing.js';
import { faultOf, unwrap, type Transport } from './transport.js';

export class Bus {
  private readonly tracing: Tracing;
  private readonly countCall: Count;

  constructor(
    private readonly transport: Transport,
    { metrics, tracing }: Instruments,
  ) {
    this.tracing = tracing;
    this.countCall = metrics.counter({
      name: 'calls_total',
      help: 'Calls to services, as their callers saw them.',
      labels: ['callee', 'outcome'],
    });
  }

  /** Never await this inside a transaction: the embedded database has one connection. */
  async send<Request, Reply>(
    message: Message<Request, Reply>,
    data: NoInfer<Request>,
  ): Promise<Reply> {
    return JSON.parse(String(await this.relay(message, data))) as Reply;
  }

  /** The reply as JSON, for a route that passes it on as it is. */
  async relay<Request>(
    message: Message<Request, unknown>,
    data: NoInfer<Request>,
  ): Promise<Buffer> {
    const { service, name } = message;
    const { requestId, callerKey, traceParent: parent } = currentContext();
    // Background chatter, such as the usage counts of each second, starts no trace.
    const span = parent ? this.tracing.start(`${service}/${name}`, 'client', parent) : undefined;
    const call = { name, data, requestId, callerKey, traceParent: span?.traceParent ?? parent };
    const outcome = await this.transport.call(message, call);
    const fault = faultOf(outcome);
    span?.end(fault);
    this.countCall({ callee: service, outcome: fault ? 'failed' : 'ok' });
    return unwrap(outcome);
  }

  broadcast({ name }: Broadcast): void {
    this.transport.broadcast(name);
  }

  on({ name }: Broadcast, listener: () => void): void {
    this.transport.onBroadcast(name, listener);
  }
}
