import type { ServiceName } from '#contracts';

/** The names of an install's Redis channels. During an upgrade, two releases share them. */
export class Channels {
  constructor(private readonly prefix: string) {}

  get broadcast(): string {
    return `${this.prefix}:broadcast`;
  }

  calls(service: ServiceName, process: string): string {
    return `${this.prefix}:service:${service}:${process}`;
  }

  replies(process: string): string {
    return `${this.prefix}:reply:${process}`;
  }

  /** The reply channel of the process that takes calls on `channel`. */
  repliesBehind(channel: string): string {
    return this.replies(channel.slice(channel.lastIndexOf(':') + 1));
  }
}
