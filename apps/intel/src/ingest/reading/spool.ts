import { type FileHandle, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Batch, isIndivisible, type PackedBatch, sourceOf } from '../../records/batch.js';
import type { Marking } from '../../records/tlp.js';

/** Small batches let reads run in between on the embedded database's one connection. */
const BATCH_CHARS = 400_000;
const MAX_BATCHES_IN_MEMORY = 16;

/** A marking can stand at the end of a file, so it is added to the batches when they are read back. */
export interface FileMarking {
  tlp?: Marking;
}

type Label = Pick<PackedBatch, 'kind' | 'source'> & { file?: FileMarking };
type Place = { position: number; length: number };

/** Holds a file's records until all of it has been read, so that a cut file stores nothing. */
export class Spool {
  records = 0;
  private open?: { label: Label; head: string; records: string[]; size: number };
  private readonly sealed: (Label & { records: number; kept: string | Place })[] = [];
  private overflow?: { folder: string; file: FileHandle; size: number };

  async add(batch: Batch, marking?: FileMarking): Promise<void> {
    const { records, ...rest } = batch;
    const head = JSON.stringify(rest);
    const file = batch.kind === 'indicators' ? marking : undefined;
    const label = { kind: batch.kind, source: sourceOf(batch), file };
    const indivisible = isIndivisible(batch);
    if (head !== this.open?.head || file !== this.open.label.file) await this.seal();
    for (const record of records) {
      const json = JSON.stringify(record);
      this.open ??= { label, head, records: [], size: 0 };
      this.open.records.push(json);
      this.open.size += json.length;
      if (!indivisible && this.open.size >= BATCH_CHARS) await this.seal();
    }
    if (indivisible) await this.seal();
    this.records += records.length;
  }

  async *packedBatches(): AsyncGenerator<PackedBatch> {
    await this.seal();
    for (const { kept, file, ...batch } of this.sealed) {
      const json = typeof kept === 'string' ? kept : await this.readBack(kept);
      yield { ...batch, json: file?.tlp ? `{"tlp":"${file.tlp}",${json.slice(1)}` : json };
    }
  }

  async *batches(): AsyncGenerator<Batch> {
    for await (const { json } of this.packedBatches()) yield JSON.parse(json) as Batch;
  }

  async discard(): Promise<void> {
    if (!this.overflow) return;
    await this.overflow.file.close();
    await rm(this.overflow.folder, { recursive: true, force: true });
    this.overflow = undefined;
  }

  private async seal(): Promise<void> {
    if (!this.open) return;
    const { label, head, records } = this.open;
    this.open = undefined;
    const json = `${head.slice(0, -1)},"records":[${records.join()}]}`;
    const kept = this.sealed.length < MAX_BATCHES_IN_MEMORY ? json : await this.spill(json);
    this.sealed.push({ ...label, records: records.length, kept });
  }

  private async spill(json: string): Promise<Place> {
    if (!this.overflow) {
      const folder = await mkdtemp(join(tmpdir(), 'bartizan-import-'));
      this.overflow = { folder, file: await open(join(folder, 'spool'), 'a+'), size: 0 };
      // An open file outlives its name, so even a kill leaves nothing behind. Windows may refuse.
      await rm(folder, { recursive: true }).catch(() => undefined);
    }
    const bytes = Buffer.from(json);
    await this.overflow.file.appendFile(bytes);
    this.overflow.size += bytes.length;
    return { position: this.overflow.size - bytes.length, length: bytes.length };
  }

  private async readBack(place: Place): Promise<string> {
    const buffer = Buffer.alloc(place.length);
    await this.overflow?.file.read({ buffer, position: place.position });
    return buffer.toString();
  }
}
