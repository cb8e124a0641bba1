import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';

/** About 10 MB. */
const MAX_WORDS = 100_000;

const STEM = `
  SELECT word, array_to_string(tsvector_to_array(to_tsvector('english', word)), ' ') AS stem
  FROM unnest($1::text[]) word`;

/**
 * What Postgres has made of words before. Stemming is its slowest work in an import, and nearly
 * every word of a record has been met in an earlier one.
 */
export class Stems {
  /** The stem of a stop word is empty. */
  private readonly known = new Map<string, string>();
  private readonly met = new Set<string>();

  /** The stems of the words that are known, and the words that Postgres must still stem. */
  of(words: Iterable<string>): { stems: string[]; unknown: string[] } {
    const stems: string[] = [];
    const unknown: string[] = [];
    for (const word of words) {
      const stem = this.known.get(word);
      if (stem) stems.push(stem);
      else if (stem === undefined) unknown.push(word);
    }
    for (const word of unknown) this.met.add(word);
    return { stems, unknown };
  }

  /** Asks for the stems of the unknown words that were met since the last call. */
  async learn(db: EntityManager): Promise<void> {
    const words = [...this.met];
    this.met.clear();
    if (words.length === 0) return;
    if (this.known.size > MAX_WORDS) this.known.clear();
    const rows = await queryRows<{ word: string; stem: string }>(db, STEM, [words]);
    for (const { word, stem } of rows) this.known.set(word, stem);
  }
}
