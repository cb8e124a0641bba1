/** What the main thread and the database's worker thread say to each other. */
export type ToWorker = { type: 'bytes'; connection: number; bytes: Uint8Array } | { type: 'close' };

export type FromWorker =
  | { type: 'ready' }
  | { type: 'disk'; shortage: string | null }
  | { type: 'bytes'; connection: number; bytes: Uint8Array };
