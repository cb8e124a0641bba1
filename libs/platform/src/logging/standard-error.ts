import { destination, type DestinationStream } from 'pino';

/** While nothing reads standard error, lines past this are dropped. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
const GATHER_MS = 20;

/** Buffers lines briefly, as a write for each would cost more than answering a cached read. */
export function standardError(): DestinationStream {
  let gathered = '';
  const handOver = (): void => {
    if (gathered) output.write(gathered);
    gathered = '';
  };
  // Before pino's own listener, which writes out what it has been handed.
  process.prependListener('exit', handOver);
  const output = destination({ fd: 2, sync: false, maxLength: MAX_BACKLOG_BYTES });
  return {
    write(line) {
      if (!gathered) setTimeout(handOver, GATHER_MS);
      gathered += line;
    },
  };
}
