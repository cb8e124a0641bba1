import { fsyncSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncPath } from './disk.js';

interface Stream {
  /** Node's descriptor. A folder has none. */
  nfd?: number;
  node: unknown;
}

/** The part of Emscripten's file system that we use. */
interface Runtime {
  NODEFS: {
    stream_ops: { fsync?: (stream: Stream) => number };
    realPath(node: unknown): string;
    /** Turns Node's errors into error numbers. */
    tryFSOperation(operation: () => void): void;
  };
}

type Options = Parameters<NodeFS['init']>[1];

function addFsync({ NODEFS }: Runtime): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    NODEFS.tryFSOperation(() =>
      nfd === undefined ? syncPath(NODEFS.realPath(node)) : fsyncSync(nfd),
    );
    return 0;
  };
}

/** PGlite's own file system answers `fsync` with success, and does nothing. */
export class DurableFiles extends NodeFS {
  constructor(
    folder: string,
    private readonly onPanic: () => void,
  ) {
    super(folder);
  }

  override async init(db: PGlite, options: Options): Promise<{ emscriptenOpts: Options }> {
    const { emscriptenOpts: base } = await super.init(db, options);
    const preRun = [...(base.preRun ?? []), (runtime: unknown) => addFsync(runtime as Runtime)];
    // PGlite would swallow the abort, and call the dead Postgres again for ever.
    return { emscriptenOpts: { ...base, preRun, onAbort: this.onPanic } };
  }
}
