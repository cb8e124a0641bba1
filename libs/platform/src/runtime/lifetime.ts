import { once } from 'node:events';

/** Within the 30 seconds that Kubernetes allows. */
const SHUTDOWN_MS = 25_000;

/** What a command has opened. It is closed in reverse order, however the command ends. */
export class Lifetime {
  private readonly closers: (() => unknown)[] = [];

  static async run<T>(command: (lifetime: Lifetime) => Promise<T>): Promise<T> {
    const lifetime = new Lifetime();
    try {
      return await command(lifetime);
    } finally {
      setTimeout(() => process.exit(), SHUTDOWN_MS).unref();
      for (const close of lifetime.closers.reverse()) await close();
    }
  }

  add<T extends { close(): unknown }>(resource: T): T {
    this.closers.push(() => resource.close());
    return resource;
  }
}

/** Resolves on the first SIGINT or SIGTERM. `npm start` passes Ctrl-C on, so one can come twice. */
export async function stopSignal(): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM'];
  for (const signal of signals) process.on(signal, () => undefined);
  await Promise.race(signals.map((signal) => once(process, signal)));
}
