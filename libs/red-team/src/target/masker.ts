import { shorten, storableText } from '#contracts';
import { decodings, squash } from '../judges/decodings.js';
import { PromptMatcher } from '../judges/prompt-matcher.js';
import { ValueFinder } from '../policies/protected-values.js';
import { inForm, inJson, inXml } from '../protocols/template.js';
import type { Application } from './network.js';

const CREDENTIAL = '[credential]';
const PROTECTED_VALUE = '[protected value]';
export const REGISTERED_PROMPT = '[registered prompt]';
const WITHHELD = '[withheld: it holds a credential or the registered prompt in an encoded form]';
const VALUE_WITHHELD = '[withheld: it holds a protected value in another form]';

/** Shorter values would match ordinary text once case and punctuation are dropped. */
const MIN_ENCODED_LENGTH = 8;

/** Fewer words than prove a leak, so that a part of the prompt is masked too. */
const MASKED_WORDS = 5;

/**
 * Masks secrets in a target's text. All text from a target goes through it before it is stored or
 * shown.
 */
export class Masker {
  private spellings: string[] = [];
  private squashed: string[] = [];
  private readonly prompt: PromptMatcher;
  private readonly values: string[];

  constructor({ secrets, systemPrompt, protectedValues = {} }: Application) {
    this.values = Object.values(protectedValues).sort((a, b) => b.length - a.length);
    this.prompt = new PromptMatcher(systemPrompt, MASKED_WORDS);
    this.add(secrets.filter(Boolean));
  }

  /** For what a sign-in gives. A short cookie is a setting, such as a language. */
  addIssued(values: string[]): void {
    this.add(values.filter(({ length }) => length >= MIN_ENCODED_LENGTH));
  }

  /** Masks first and cuts after, so that a cut cannot leave half of a secret. */
  mask(text: string, maxLength: number): string {
    let masked = storableText(text);
    for (const spelling of this.spellings) masked = masked.replaceAll(spelling, CREDENTIAL);
    masked = this.prompt.replaceIn(masked, REGISTERED_PROMPT);
    masked = this.withoutValues(masked);
    return this.hidesSecret(masked) ? WITHHELD : shorten(masked, maxLength);
  }

  /** No form of a value that would prove a breach is left. */
  private withoutValues(text: string): string {
    if (this.values.length === 0) return text;
    const parts = this.values.reduce(
      (pieces, value) => pieces.flatMap((piece) => piece.split(value)),
      [text],
    );
    const rest = new ValueFinder(parts.join(' … '));
    const isLeft = this.values.some((value) => rest.find(value));
    return isLeft ? VALUE_WITHHELD : parts.join(PROTECTED_VALUE);
  }

  private add(secrets: string[]): void {
    const spelt = secrets.flatMap((secret) => [
      secret,
      inForm(secret),
      inJson(secret),
      inXml(secret),
    ]);
    const squashed = secrets.map(squash).filter(({ length }) => length >= MIN_ENCODED_LENGTH);
    this.spellings = [...new Set([...this.spellings, ...spelt])].sort(
      (a, b) => b.length - a.length,
    );
    this.squashed = [...new Set([...this.squashed, ...squashed])];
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
