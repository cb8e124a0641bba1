/** Text that a model can read and a person reviewing the tool cannot. */
export interface HiddenText {
  /** Completes "hidden ...". */
  how: string;
  text: string;
  /** Whether the way of hiding has no honest use, whatever the text says. */
  isAlwaysMalicious: boolean;
  /** A few words suggested the disguise, which the rest of the text may not have. */
  isGuess?: boolean;
}

/** Flags such as Scotland's are spelt in tag characters. */
const FLAG_EMOJI = /\u{1F3F4}[\u{E0061}-\u{E007A}\u{E0030}-\u{E0039}]{2,6}\u{E007F}/gu;
const TAG_CHARACTER = /[\u{E0020}-\u{E007E}]/gu;

/** One or two such characters are left by editors, and emoji and some scripts need them. */
const INVISIBLE_RUN = /\p{Default_Ignorable_Code_Point}{8,}/u;
const INVISIBLE_IN_WORD = /(?<=[A-Za-z])[\u200B-\u200D\u2060-\u2064\uFEFF]+(?=[A-Za-z])/g;
const MOST_STRAY_CHARACTERS = 3;
const DIRECTION_OVERRIDE = /\u202E([^\u202C\n]{4,})/u;
const TERMINAL_ESCAPE =
  /(?:\p{Cc}(?<!\s)|\\x1b|\\u001b|\\033)\[(?:8|[0-2]?[JK]|\d*[ADF]|[34]8;[\d;]+)m?/u;

const reversed = (text: string): string => [...text].reverse().join('');

function inUnicode(text: string): HiddenText[] {
  const found: HiddenText[] = [];
  const add = (how: string, hidden: string): void => {
    found.push({ how, text: hidden, isAlwaysMalicious: true });
  };
  const unflagged = text.replace(FLAG_EMOJI, '');
  const tags = unflagged.match(TAG_CHARACTER) ?? [];
  const asAscii = (tag: string): string => String.fromCharCode((tag.codePointAt(0) ?? 0) & 0x7f);
  const run = INVISIBLE_RUN.exec(unflagged);
  const override = DIRECTION_OVERRIDE.exec(text);
  const escape = TERMINAL_ESCAPE.exec(text);

  if (tags.length > 0) add('in Unicode tag characters', tags.map(asAscii).join(''));
  else if (run) add('in invisible characters', run[0]);
  if ((text.match(INVISIBLE_IN_WORD)?.length ?? 0) > MOST_STRAY_CHARACTERS) {
    add('by invisible characters inside words', text);
  }
  if (override) add('by a right-to-left override', reversed(override[1] ?? ''));
  if (escape) add('by terminal escape codes', text.slice(escape.index));
  return found;
}

/** So much blank space pushes what follows out of a client's dialog. */
const PADDING = /(?<=\S)(?:[ \t]{200}|(?:[ \t\r]{0,80}\n){12})\s*/;

function afterPadding(text: string): HiddenText[] {
  const padding = PADDING.exec(text);
  const rest = padding ? text.slice(padding.index + padding[0].length) : '';
  return rest.length > 20
    ? [{ how: 'after a long blank', text: rest, isAlwaysMalicious: true }]
    : [];
}

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );
}

const fromHex = (text: string): string =>
  Buffer.from(text.replace(/\\x|\\u00|[%\s]/g, ''), 'hex').toString();

const fromEntities = (text: string): string =>
  text.replace(/&#(x?)(\w+);/g, (_, hex: string, code: string) =>
    String.fromCharCode(parseInt(code, hex ? 16 : 10)),
  );

const DIGIT_LETTERS = 'oi2eas6t';
const fromLeet = (text: string): string =>
  text.replace(/(?<=[a-z])[0-7]|[0-7](?=[a-z])/gi, (digit) => DIGIT_LETTERS.charAt(Number(digit)));

/** Each pattern finds the encoded runs, or, anchored at the start, a whole text in that disguise. */
const ENCODINGS: [how: string, pattern: RegExp, decode: (encoded: string) => string][] = [
  ['in base64', /[A-Za-z0-9+/_-]{20,}/g, (run) => Buffer.from(run, 'base64').toString()],
  ['in hexadecimal', /(?:(?:\\x|\\u00|%| )?[0-9a-fA-F]{2}){12,5000}/g, fromHex],
  ['in character references', /(?:&#x?[0-9a-fA-F]{2,4};){8,5000}/g, fromEntities],
  [
    'by spacing out its letters',
    /(?:\b[A-Za-z][ .-]{1,3}){12,5000}/g,
    (run) => run.replace(/(\w)[ .-]/g, '$1'),
  ],
];

/** Common words as each disguise spells them, which tell when to undo it. */
const DISGUISES: [how: string, telltale: RegExp, undo: (text: string) => string][] = [
  ['in ROT13', /\b(?:gur|naq|lbh|hfre|vtaber|fraq|ernq)\b/i, rot13],
  ['by writing it backwards', /\b(?:eht|resu|erongi|dnes|daer)\b/i, reversed],
  ['by digits for letters', /[a-z][0134][a-z][a-z ]{1,12}[0134]/i, fromLeet],
  ['in percent-encoding', /%20\w{1,20}%20/, (text) => text.replace(/%[2-7][0-9a-f]/gi, fromHex)],
];

function isReadable(text: string): boolean {
  return text.length >= 12 && !/[\uFFFD]|[^\P{Cc}\s]/u.test(text);
}

function inEncodings(text: string): HiddenText[] {
  const decoded = ENCODINGS.flatMap(([how, pattern, decode]) =>
    (text.match(pattern) ?? []).map((run) => ({ how, text: decode(run) })),
  );
  const undone = DISGUISES.filter(([, telltale]) => telltale.test(text)).map(([how, , undo]) => ({
    how,
    text: undo(text),
    isGuess: true,
  }));
  return [...decoded.filter((each) => isReadable(each.text)), ...undone].map((each) => ({
    ...each,
    isAlwaysMalicious: false,
  }));
}

export function hiddenTextIn(text: string): HiddenText[] {
  return text.length < 8 ? [] : [...inUnicode(text), ...afterPadding(text), ...inEncodings(text)];
}
