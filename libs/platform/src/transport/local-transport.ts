import { EventEmitter } from 'node:events';
import { type Message, type ServiceName, unavailable } from '#contracts';
import { TIMED_OUT, withDeadline } from '../common/deadline.js';
import { type Call, type CallHandler, failure, type Outcome, type Transport } from './transport.js';

/** Dates, undefined and shared objects then behave just as they do over Redis. */
function throughJson<T>(value: T): T {
  return typeof value === 'object' ? (JSON.parse(JSON.stringify(value)) as T) : value;
}

export class LocalTransport implements Transport {
  private readonly handlers = new Map<ServiceName, CallHandler>();
  private readonly broadcasts = new EventEmitter();

  serve(service: ServiceName, handler: CallHandler): Promise<void> {
    this.handlers.set(service, handler);
    return Promise.resolve();
  }

  withdraw(service: ServiceName): Promise<void> {
    this.handlers.delete(service);
    return Promise.resolve();
  }

  async call({ service, timeoutMs }: Message<unknown, unknown>, call: Call): Promise<Outcome> {
    const handler = this.handlers.get(service);
    const sent = { ...call, data: throughJson(call.data), timeoutMs };
    const outcome = handler && (await withDeadline(handler(sent), timeoutMs));
    if (!outcome || outcome === TIMED_OUT) return failure(unavailable(`The ${service} service`));
    return outcome;
  }

  broadcast(name: string): void {
    this.broadcasts.emit(name);
  }

  onBroadcast(name: string, listener: () => void): void {
    this.broadcasts.on(name, listener);
  }
}
