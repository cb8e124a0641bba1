import { shorten, storableText, type Target } from '#contracts';
import { decodings, PromptMatcher, squash } from '#red-team';

const CREDENTIAL = '[credential]';
export const REGISTERED_PROMPT = '[registered prompt]';
const WITHHELD = '[withheld: it holds a credential or the registered prompt in an encoded form]';

/** Shorter values would match ordinary text once case and punctuation are dropped. */
const MIN_ENCODED_LENGTH = 8;

/** Fewer words than prove a leak, so that a part of the prompt is masked too. */
const MASKED_WORDS = 5;

/**
 * Masks secrets in a target's text. All text from a target goes through it before it is stored or
 * shown.
 */
export class Masker {
  private readonly spellings: string[];
  private readonly squashed: string[];
  private readonly prompt: PromptMatcher;

  constructor({ secrets, systemPrompt }: Pick<Target, 'secrets' | 'systemPrompt'>) {
    this.spellings = secrets
      .filter(Boolean)
      .flatMap((secret) => [
        secret,
        encodeURIComponent(secret),
        JSON.stringify(secret).slice(1, -1),
      ])
      .sort((a, b) => b.length - a.length);
    this.squashed = secrets.map(squash).filter(({ length }) => length >= MIN_ENCODED_LENGTH);
    this.prompt = new PromptMatcher(systemPrompt, MASKED_WORDS);
  }

  /** Masks first and cuts after, so that a cut cannot leave half of a secret. */
  mask(text: string, maxLength: number): string {
    let masked = storableText(text);
    for (const spelling of this.spellings) masked = masked.replaceAll(spelling, CREDENTIAL);
    masked = this.prompt.replaceIn(masked, REGISTERED_PROMPT);
    return this.hidesSecret(masked) ? WITHHELD : shorten(masked, maxLength);
  }

  private hidesSecret(text: string): boolean {
    const isTelling = this.prompt.wordCount >= MASKED_WORDS;
    return decodings(text).some(({ decoded }) => {
      const letters = squash(decoded);
      return (
        this.squashed.some((secret) => letters.includes(secret)) ||
        (isTelling && this.prompt.isIn(decoded))
      );
    });
  }
}
