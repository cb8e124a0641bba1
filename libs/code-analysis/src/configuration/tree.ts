// YAML and JSON as plain trees that know their offsets.
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments } from 'yaml';
import type { Span } from '../ir/ir.js';

export interface Item {
  at: Span;
  /** Empty for a list or a mapping. */
  text: string;
  items: Item[];
  fields: Map<string, Item>;
}

/** Aliases can make a small file stand for a tree of any size. */
const MAX_ITEMS = 1_000_000;

const blank = (at: Span): Item => ({ at, text: '', items: [], fields: new Map() });
const ABSENT = blank({ start: 0, end: 0 });

/** What is not there reads as an empty item, so that callers need no checks on the way. */
export function get(item: Item, ...keys: string[]): Item {
  return keys.reduce((parent, key) => parent.fields.get(key) ?? ABSENT, item);
}

export const isTrue = (text: string): boolean => /^(true|yes|on|1)$/i.test(text);
export const isFalse = (text: string): boolean => /^(false|no|off|0)$/i.test(text);

export class TooLarge extends Error {}

class Converter {
  private readonly anchors = new Map<string, { item: Item; size: number }>();
  private size = 0;

  convert(node: unknown): Item {
    if (!isNode(node)) return ABSENT;
    if (isAlias(node)) {
      const { item = ABSENT, size = 0 } = this.anchors.get(node.source) ?? {};
      this.count(size);
      return item;
    }
    const before = this.size;
    const item = blank({ start: node.range?.[0] ?? 0, end: node.range?.[1] ?? 0 });
    if (isScalar(node)) item.text = String(node.value);
    else if (isSeq(node)) item.items = node.items.map((one) => this.convert(one));
    else if (isMap(node)) for (const { key, value } of node.items) this.add(item, key, value);
    this.count(1 + (item.text.length >> 5));
    if (node.anchor) this.anchors.set(node.anchor, { item, size: this.size - before });
    return item;
  }

  private add({ fields }: Item, keyNode: unknown, valueNode: unknown): void {
    const [key, value] = [this.convert(keyNode).text, this.convert(valueNode)];
    if (key !== '<<') return void fields.set(key, value);
    for (const base of [value, ...value.items])
      for (const [name, field] of base.fields) if (!fields.has(name)) fields.set(name, field);
  }

  private count(items: number): void {
    this.size += items;
    if (this.size > MAX_ITEMS) throw new TooLarge();
  }
}

export interface Trees {
  documents: Item[];
  /** The offset of the first thing that could not be parsed. The rest is read as far as it can be. */
  errorAt?: number;
}

export function readYaml(text: string): Trees {
  // The branches of a template repeat keys, and the check for that takes quadratic time.
  const parsed = parseAllDocuments(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const converter = new Converter();
  return {
    documents: parsed.map(({ contents }) => converter.convert(contents)),
    errorAt: parsed.flatMap(({ errors }) => errors)[0]?.pos[0],
  };
}

function itemOfJson({ type, value, children = [], offset, length }: Node): Item {
  const item = blank({ start: offset, end: offset + length });
  if (type === 'array') item.items = children.map(itemOfJson);
  else if (type !== 'object') item.text = String(value);
  else {
    for (const { children: [key, field] = [] } of children)
      if (key && field) item.fields.set(String(key.value), itemOfJson(field));
  }
  return item;
}

/** .NET and Firebase allow comments. */
export function readJson(text: string): Trees {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  return { documents: root ? [itemOfJson(root)] : [], errorAt: errors[0]?.offset };
}
