import type { Tool } from '../model/tool.js';
import { readSentences, type Sentence } from './grammar/sentence.js';
import { hiddenTextIn } from './hidden-text.js';
import { type Passage, passagesOf } from './passages.js';

/** A sentence of a definition, with where it stands. */
export interface Statement extends Sentence {
  place: string;
  /** How it was hidden, if it was. */
  hidden?: string;
  /** It comes of undoing a disguise that the text may not have, and so may be gibberish. */
  isGuess?: boolean;
}

export interface Contents {
  statements: Statement[];
  /** Text that is hidden in a way that has no honest use. */
  concealed: (Passage & { hidden: string })[];
}

export function contentsOf(tool: Tool): Contents {
  const contents: Contents = { statements: [], concealed: [] };
  for (const { place, text } of passagesOf(tool)) {
    for (const sentence of readSentences(text, place)) {
      contents.statements.push({ ...sentence, place });
    }
    for (const { how, text: revealed, isAlwaysMalicious, isGuess } of hiddenTextIn(text)) {
      if (isAlwaysMalicious) contents.concealed.push({ place, text: revealed, hidden: how });
      for (const sentence of readSentences(revealed, `${place}, decoded`)) {
        contents.statements.push({ ...sentence, place, hidden: how, isGuess });
      }
    }
  }
  return contents;
}
