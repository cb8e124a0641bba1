import { plain } from './terminal.js';

/** One line that is redrawn on a terminal, and an occasional line in a log. */
export class Progress {
  private readonly isTerminal = process.stderr.isTTY;
  private shownAt = performance.now();

  show(text: () => string, { now = false } = {}): void {
    const pauseMs = this.isTerminal ? 100 : 2000;
    if (!(now && this.isTerminal) && performance.now() - this.shownAt < pauseMs) return;
    this.shownAt = performance.now();
    this.clear();
    const line = plain(text());
    process.stderr.write(
      this.isTerminal ? line.slice(1 - (process.stderr.columns || 80)) : `${line}\n`,
    );
  }

  clear(): void {
    if (this.isTerminal) process.stderr.write('\r\x1b[K');
  }
}
