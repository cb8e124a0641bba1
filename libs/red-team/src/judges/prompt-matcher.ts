interface Word {
  text: string;
  start: number;
  end: number;
}

/** Scripts that are written without spaces count a character as a word. JSON escapes are gaps. */
const WORD = /\\[nrt]|([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+)/gu;

function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].flatMap(({ 1: word, index }) =>
    word ? { text: word.toLowerCase(), start: index, end: index + word.length } : [],
  );
}

/** Finds runs of a prompt's words in a text, whatever their case, spacing and punctuation. */
export class PromptMatcher {
  readonly wordCount: number;
  private readonly length: number;
  private readonly runs = new Set<string>();

  /** A prompt with fewer than `runLength` words has to be there whole. */
  constructor(prompt: string | null, runLength: number) {
    const words = wordsIn(prompt ?? '');
    this.wordCount = words.length;
    this.length = Math.min(runLength, words.length);
    for (const run of this.runsOf(words)) this.runs.add(run.text);
  }

  isIn(text: string): boolean {
    return this.matches(text).length > 0;
  }

  replaceIn(text: string, replacement: string): string {
    let result = '';
    let copied = 0;
    for (const { start, end } of this.matches(text)) {
      if (start >= copied) result += text.slice(copied, start) + replacement;
      copied = end;
    }
    return result + text.slice(copied);
  }

  private matches(text: string): Word[] {
    if (this.runs.size === 0) return [];
    return this.runsOf(wordsIn(text)).filter((run) => this.runs.has(run.text));
  }

  private runsOf(words: Word[]): Word[] {
    return words.flatMap(({ start }, index) => {
      const run = words.slice(index, index + this.length);
      if (run.length < this.length) return [];
      return { text: run.map(({ text }) => text).join(' '), start, end: run.at(-1)?.end ?? start };
    });
  }
}
