// Inputs that would make a pattern backtrack without end, if anything does. Such a pattern has a
// loop whose body can match some text in two ways. The input reaches the loop, repeats that text,
// and ends in something that fails the match.
import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';

const REPEATS = 64;
/** A loop with a lower bound than this cannot take long. */
const MIN_LOOP = 20;
const MAX_SAMPLES = 40;
const MAX_SAMPLE_LENGTH = 200;
const MAX_ENDINGS = 10;
const ENDINGS = ['', '\0', '!', '\n\0', 'a', ' \u{ffff}'];

const ALPHABET = [
  ...'aA0 _-.,/\\"\':;=<>()[]{}\n\t',
  ...Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)),
];

type Part = AST.Element | AST.Alternative;
type Branching = AST.Pattern | AST.Group | AST.CapturingGroup;

const isGroup = (part: AST.Node): part is AST.Group | AST.CapturingGroup =>
  part.type === 'Group' || part.type === 'CapturingGroup';

class Sampler {
  private readonly members = new Map<string, string[]>();

  constructor(private readonly flags: string) {}

  /** The shortest text that the part matches. Assertions are left to the trial run. */
  shortest(part: Part): string {
    if (part.type === 'Alternative') return this.joined(part.elements);
    if (isGroup(part)) return part.alternatives[0] ? this.shortest(part.alternatives[0]) : '';
    if (part.type !== 'Quantifier') return this.characters(part)[0] ?? '';
    if (part.min === 0) return '';
    return this.shortest(part.element)
      .repeat(Math.min(part.min, MAX_SAMPLE_LENGTH))
      .slice(0, MAX_SAMPLE_LENGTH);
  }

  joined(parts: Part[]): string {
    return parts.map((part) => this.shortest(part)).join('');
  }

  /** Short texts that the part matches, which between them take each branch and optional part. */
  samples(part: Part): string[] {
    if (part.type === 'Alternative') return this.ofSequence(part.elements);
    if (isGroup(part)) return distinct(part.alternatives.flatMap((one) => this.samples(one)));
    if (part.type !== 'Quantifier') return this.characters(part);
    const once = this.samples(part.element);
    const times = Math.min(Math.max(part.min, 1), MAX_SAMPLE_LENGTH);
    const longer = part.max > times ? once.slice(0, 2).map((text) => text.repeat(times + 2)) : [];
    return distinct([this.shortest(part), ...once.map((text) => text.repeat(times)), ...longer]);
  }

  private ofSequence(parts: Part[]): string[] {
    const shortest = parts.map((part) => this.shortest(part));
    const choices = parts.map((part) => this.samples(part));
    const fullest = choices.map((texts) => texts.find(Boolean) ?? '').join('');
    const varied = choices.flatMap((texts, index) =>
      texts.map((text) => shortest.with(index, text).join('')),
    );
    return distinct([shortest.join(''), fullest, ...varied]);
  }

  /** A few members of a class. Two classes that overlap mostly share one of these. */
  private characters(part: Part): string[] {
    if (part.type === 'Character') return [String.fromCodePoint(part.value)];
    if (part.type === 'Assertion' || part.type === 'Backreference') return [];
    let members = this.members.get(part.raw);
    if (!members) {
      const accepts = new RegExp(part.raw, this.flags);
      const listed = part.type === 'CharacterClass' ? part.elements.flatMap(boundsOf) : [];
      const [first = [], rest] = [ALPHABET.slice(0, 4), [...listed, ...ALPHABET]].map((some) =>
        some.filter((one) => accepts.test(one)),
      );
      members = [...new Set([...first, ...(rest ?? [])])].slice(0, 6);
      this.members.set(part.raw, members);
    }
    return members;
  }
}

function boundsOf(element: AST.Node): string[] {
  if (element.type === 'Character') return [String.fromCodePoint(element.value)];
  return element.type === 'CharacterClassRange' ? [element.min, element.max].flatMap(boundsOf) : [];
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)]
    .filter(({ length }) => length <= MAX_SAMPLE_LENGTH)
    .slice(0, MAX_SAMPLES);
}

function hasChoice({ alternatives }: Branching): boolean {
  const varies = (part: AST.Element): boolean =>
    part.type === 'Quantifier'
      ? part.min !== part.max || varies(part.element)
      : isGroup(part) && hasChoice(part);
  return alternatives.length > 1 || alternatives.some(({ elements }) => elements.some(varies));
}

/** What a match has passed when it comes to the node. */
function partsBefore(node: AST.Node): Part[] {
  const { parent } = node;
  if (!parent) return [];
  const siblings =
    parent.type === 'Alternative' ? parent.elements.filter(({ end }) => end <= node.start) : [];
  return [...partsBefore(parent), ...siblings];
}

/** Throws a SyntaxError for a pattern that is not valid. */
export function attacksOn(source: string, flags: string): string[] {
  const mode = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
  const sampler = new Sampler(flags);
  const pumped: string[] = [];
  const endings = new Set(ENDINGS);
  visitRegExpAST(new RegExpParser().parsePattern(source, 0, source.length, mode), {
    onCharacterClassEnter({ negate, elements }) {
      if (negate && endings.size < MAX_ENDINGS)
        for (const one of elements.flatMap(boundsOf).slice(0, 2)) endings.add(one);
    },
    onQuantifierEnter(loop) {
      if (loop.max < MIN_LOOP || !isGroup(loop.element) || !hasChoice(loop.element)) return;
      const prefix = sampler.joined(partsBefore(loop));
      const samples = sampler.samples(loop.element).filter(Boolean);
      // Two turns can overlap where no turn overlaps itself.
      const pairs = samples
        .slice(0, 5)
        .flatMap((one) => samples.slice(0, 5).map((other) => one + other));
      for (const text of new Set([...samples, ...pairs]))
        pumped.push(prefix + text.repeat(REPEATS));
    },
  });
  return pumped.flatMap((start) => [...endings].map((ending) => start + ending));
}
