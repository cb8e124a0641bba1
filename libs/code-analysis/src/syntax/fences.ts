import { type Language, languageNamed } from '../languages/languages.js';

const FENCE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*([\w#+.-]*)[^`]*$/;

export function startsWithFence(text: string): boolean {
  return /^(```|~~~)/.test(text.trimStart());
}

/** The language that the first labelled code block names. */
export function fencedLanguage(text: string): Language | undefined {
  for (const [, label] of text.matchAll(/^[ \t]{0,8}(?:```|~~~)[ \t]?([\w#+.-]+)/gm)) {
    const language = languageNamed(label ?? '');
    if (language) return language;
  }
  return undefined;
}

function isIn(label: string, language: Language): boolean {
  const family = (name?: Language): Language | undefined => (name === 'ts' ? 'js' : name);
  return label === '' || family(languageNamed(label)) === family(language);
}

export interface Unfenced {
  /** The code blocks alone. All else is blanked, so that offsets stay those of the whole. */
  text: string;
  /** Blocks in another of our languages, which a scan in this one cannot read. */
  skipped: Language[];
}

export function unfence(text: string, language: Language): Unfenced | undefined {
  if (!text.includes('```') && !text.includes('~~~')) return undefined;
  const skipped = new Set<Language>();
  let label: string | undefined;
  const lines = text.split('\n').map((line) => {
    const fence = line.length < 200 ? FENCE.exec(line) : null;
    if (fence) label = label === undefined ? (fence[1] ?? '') : undefined;
    if (fence || label === undefined) return ' '.repeat(line.length);
    if (isIn(label, language)) return line;
    const other = languageNamed(label);
    if (other) skipped.add(other);
    return ' '.repeat(line.length);
  });
  const code = lines.join('\n');
  return code.trim() === '' ? undefined : { text: code, skipped: [...skipped] };
}
