import type { Tree } from 'web-tree-sitter';
import type { Span } from '../ir/ir.js';

/** The passes over a tree are recursive, so what lies deeper is left out and reported. */
const MAX_DEPTH = 600;

/** Half of all nodes are leaves, and lists of their own would take most of a large tree's memory. */
const NO_CHILDREN: Syntax[] = [];

/** A text, and the offset that its first character has in the project. */
export interface Source {
  text: string;
  base: number;
}

/** A node copied out of the parser's memory, where every access would be a call into WASM. */
export class Syntax implements Span {
  /** All children but comments, with punctuation and keywords. */
  all = NO_CHILDREN;
  named = NO_CHILDREN;

  constructor(
    readonly type: string,
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    private readonly source: Source,
  ) {}

  get text(): string {
    const { text, base } = this.source;
    return text.slice(Math.max(this.start - base, 0), Math.max(this.end - base, 0));
  }

  field(role: string): Syntax | undefined {
    return this.all.find((child) => child.role === role);
  }

  fields(role: string): Syntax[] {
    return this.named.filter((child) => child.role === role);
  }

  child(type: string): Syntax | undefined {
    return this.all.find((child) => child.type === type);
  }

  children(type: string): Syntax[] {
    return this.named.filter((child) => child.type === type);
  }

  textOf(role: string): string {
    return this.field(role)?.text ?? '';
  }
}

export interface SyntaxTree {
  root: Syntax;
  comments: Span[];
  /** What the grammar could not read, and what was nested too deeply. */
  errors: Span[];
}

/** `wrapperLength` is that of the text that was parsed in front of `source`. */
export function copyTree(tree: Tree, source: Source, wrapperLength: number): SyntaxTree {
  const shift = wrapperLength - source.base;
  const { types, fields } = tree.language;
  const mayHaveErrors = tree.rootNode.hasError;
  const cursor = tree.walk();
  const isNamed = new Map<number, boolean>();
  const comments: Span[] = [];
  const errors: Span[] = [];

  function copy(parent: Pick<Syntax, 'all' | 'named'> | null, depth: number): Syntax {
    const id = cursor.nodeTypeId;
    const type = types[id] ?? 'ERROR';
    const role = fields[cursor.currentFieldId] ?? null;
    const node = new Syntax(type, role, cursor.startIndex - shift, cursor.endIndex - shift, source);
    if (type.endsWith('comment')) {
      comments.push(node);
      return node;
    }
    if (!isNamed.has(id)) isNamed.set(id, cursor.nodeIsNamed);
    if (mayHaveErrors && (type === 'ERROR' || cursor.nodeIsMissing)) errors.push(node);
    parent?.all.push(node);
    if (!isNamed.get(id)) return node;
    parent?.named.push(node);
    if (depth > MAX_DEPTH) errors.push(node);
    else if (cursor.gotoFirstChild()) {
      const children = { all: [] as Syntax[], named: [] as Syntax[] };
      do copy(children, depth + 1);
      while (cursor.gotoNextSibling());
      // A list that has grown keeps spare room, and its copy has none.
      [node.all, node.named] = [children.all.slice(), children.named.slice()];
      cursor.gotoParent();
    }
    return node;
  }

  try {
    return { root: copy(null, 0), comments, errors };
  } finally {
    cursor.delete();
  }
}
