import type { Node } from './ir.js';

type Child = Node | null | undefined;

function childrenOf(node: Node): Child[] {
  switch (node.kind) {
    case 'literal':
    case 'regex':
    case 'name':
    case 'import':
      return [];
    case 'member':
      return [node.object];
    case 'index':
      return [node.object, node.index];
    case 'call':
      return [node.callee, ...node.args.map(({ value }) => value)];
    case 'text':
    case 'other':
      return node.parts;
    case 'binary':
      return [node.left, node.right];
    case 'not':
      return [node.operand];
    case 'list':
      return node.items;
    case 'record':
      return [node.base, ...node.entries.flatMap(({ key, value }) => [key, value])];
    case 'spread':
    case 'cast':
    case 'jump':
      return [node.value];
    case 'function':
      return [...node.decorators, ...node.parameters.map(({ initial }) => initial), node.body];
    case 'class':
      return [...node.decorators, ...node.members];
    case 'assign':
      return [node.target, node.value];
    case 'block':
      return node.body;
    case 'if':
      return [node.test, node.then, node.otherwise];
    case 'switch':
      return [node.subject, ...node.cases.flatMap(({ tests, body }) => [...tests, body])];
    case 'loop':
      return [node.target, node.over, node.test, node.body];
    case 'try':
      return [node.body, ...node.handlers.map(({ body }) => body), node.cleanup];
  }
}

/** Visits the nodes in source order, each after its children. */
export function walk(node: Node, visit: (node: Node) => void): void {
  for (const child of childrenOf(node)) if (child) walk(child, visit);
  visit(node);
}

export function findAll(root: Node, matches: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  walk(root, (node) => matches(node) && found.push(node));
  return found;
}

const knownWords = new WeakMap<Node, string>();

/** The names and literals of a piece of code, joined by spaces. Comments are not among them. */
export function wordsOf(root: Node): string {
  const known = knownWords.get(root);
  if (known !== undefined) return known;
  const words: string[] = [];
  walk(root, (node) => {
    if (node.kind === 'name' || node.kind === 'member') words.push(node.name);
    else if (node.kind === 'literal') words.push(String(node.value).slice(0, 200));
    else if (node.kind === 'import') words.push(node.path);
    else if (node.kind === 'call') words.push(...node.args.flatMap(({ name }) => name ?? []));
  });
  const joined = words.join(' ');
  knownWords.set(root, joined);
  return joined;
}

/** `resetPasswordURL` and `RESET_PASSWORD_URL` both give `reset_password_url`. */
export function snakeCase(name: string): string {
  return name
    .slice(-100)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3_$2$4')
    .replace(/[^A-Za-z\d]+/g, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();
}
