import type { ServiceName } from './messages.js';

export interface JobOptions {
  /** Further attempts after a failure, with growing pauses. */
  retries?: number;
  timeoutSeconds?: number;
  /** Runs by itself on this schedule, in UTC. */
  cron?: string;
}

/** Durable work. It runs at least once, so its handler must be safe to run twice. */
export interface Job<Data extends object> extends JobOptions {
  name: string;
  /** Carries the type. Never set. */
  types?: { data: Data };
}

/** A fact that other services act on. Each subscriber gets it as a job of its own. */
export interface DomainEvent<Data extends object, Subscriber extends ServiceName> {
  deliveries: Record<Subscriber, Job<Data>>;
}

const declared: Job<object>[] = [];

export function defineJob<Data extends object = object>(
  name: string,
  options: JobOptions = {},
): Job<Data> {
  const job = { name, ...options };
  declared.push(job);
  return job;
}

export function cancellationQueue(jobName: string): string {
  return `${jobName}.cancelled`;
}

/** Runs with a job's data after the admin has cancelled it, to end what it was working on. */
export function defineCancellation<Data extends object>({ name }: Job<Data>): Job<Data> {
  return defineJob<Data>(cancellationQueue(name));
}

/** Subscribers are named up front, so that an event waits for one that has never yet started. */
export function defineEvent<Data extends object, Subscriber extends ServiceName>(
  name: string,
  subscribers: Subscriber[],
): DomainEvent<Data, Subscriber> {
  const entries = subscribers.map((service) => [
    service,
    defineJob<Data>(`${name}.${service}`, { retries: 10 }),
  ]);
  return { deliveries: Object.fromEntries(entries) as Record<Subscriber, Job<Data>> };
}

export function declaredJobs(): readonly Job<object>[] {
  return declared;
}
