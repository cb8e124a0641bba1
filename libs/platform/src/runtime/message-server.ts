import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import {
  ApiError,
  DEFAULT_TIMEOUT_MS,
  internalError,
  overloaded,
  PING,
  type ServiceName,
  unavailable,
} from '#contracts';
import { withDeadline } from '../common/deadline.js';
import { isDatabaseOutage } from '../database/sql.js';
import { SHED } from '../limits/fair-queue.js';
import { recordCall } from '../limits/time-slicing.js';
import type { Log } from '../logging/log.js';
import { BACKGROUND, withRequestContext } from '../logging/request-context.js';
import { type Count, type Observe, SHED_METRIC } from '../observability/metrics.js';
import { RunningCalls } from '../transport/running-calls.js';
import { type Call, failure, faultOf, type Outcome, success } from '../transport/transport.js';
import type { Platform } from './platform.js';

const DRAIN_MS = 15_000;

/** A call that has waited for this much of its time would be answered too late. */
const WAITING_SHARE = 0.6;

/** The Nest server of one service: it passes calls from the transport to the controllers. */
export class MessageServer extends Server implements CustomTransportStrategy {
  private readonly running: RunningCalls;
  private readonly observe: Observe;
  private readonly countShed: Count;

  constructor(
    private readonly service: ServiceName,
    private readonly platform: Platform,
    private readonly log: Log,
  ) {
    super();
    // A quarter, so that one slow kind of call cannot tie up all that a gateway takes.
    this.running = new RunningCalls(platform.settings.values.BARTIZAN_MAX_REQUESTS / 4);
    this.countShed = platform.metrics.counter(SHED_METRIC);
    this.observe = platform.metrics.durations({
      name: 'message_duration_seconds',
      help: 'How long a service took to answer a call.',
      labels: ['callee', 'message'],
    });
  }

  async listen(started: () => void): Promise<void> {
    await this.platform.transport.serve(this.service, (call) => this.take(call));
    started();
  }

  async close(): Promise<void> {
    await this.platform.transport.withdraw(this.service);
    await withDeadline(this.running.ended(), DRAIN_MS);
  }

  on(): void {
    throw new Error('This transport has no status events.');
  }

  unwrap<T>(): T {
    return this.platform.transport as T;
  }

  private async take(call: Call): Promise<Outcome> {
    if (call.name === PING) return success(null);
    recordCall(call.callerKey ?? BACKGROUND);
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = call;
    const [maxWaitMs, deadline] = [timeoutMs * WAITING_SHARE, performance.now() + timeoutMs];
    const outcome = await this.running.run(call, maxWaitMs, () => this.measure(call, deadline));
    if (outcome !== SHED) return outcome;
    this.countShed({});
    return failure(overloaded());
  }

  private async measure(call: Call, deadline: number): Promise<Outcome> {
    const { name, requestId, callerKey, traceParent: parent } = call;
    const { service, platform } = this;
    const span = parent
      ? platform.tracing.start(`${service}/${name}`, 'server', parent)
      : undefined;
    const started = performance.now();
    const cause = { requestId, callerKey, deadline, traceParent: span?.traceParent ?? parent };
    const outcome = await withRequestContext(cause, () => this.answer(call));
    this.observe({ callee: service, message: name }, (performance.now() - started) / 1000);
    span?.end(faultOf(outcome));
    return outcome;
  }

  private async answer({ name, data }: Call): Promise<Outcome> {
    const handler = this.getHandlerByPattern(name);
    // During an upgrade, a newer gateway can reach a replica that lacks the message.
    if (!handler) return failure(unavailable(`This part of the ${this.service} service`));
    try {
      const replies = this.transformToObservable<unknown>(await handler(data));
      return success(await lastValueFrom(replies, { defaultValue: null }));
    } catch (error) {
      return failure(this.toApiError(error, name));
    } finally {
      this.log.debug('Handled a message', { name });
    }
  }

  private toApiError(error: unknown, name: string): ApiError {
    if (error instanceof ApiError) return error;
    if (isDatabaseOutage(error) && this.platform.database?.isDiskFull()) {
      const message = "The server's disk is full, so nothing can be stored. Tell the operator.";
      return new ApiError('UNAVAILABLE', message, { retryAfterSeconds: 60 });
    }
    this.log.error('A message failed', { name, err: error });
    return isDatabaseOutage(error) ? unavailable('The database') : internalError();
  }
}
