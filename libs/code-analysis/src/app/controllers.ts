// What a controller's class puts in front of its methods.
import { basesOf, typeOf } from '../flow/classes.js';
import type { Run } from '../flow/run.js';
import { type Node, writtenName } from '../ir/ir.js';
import { wordsOf } from '../ir/walk.js';
import type { ClassInfo, Scope } from '../values/value.js';

const MAX_BASES = 5;
const ADDS_FILTER = /before_(action|filter)|around_action|auth|require|allow_/;
const RUNS_FIRST =
  /^(constructor|dispatch|prepare|middleware|OnActionExecuting|firstAction|beforeAction)$/;

/** Rails limits a filter to some actions with `only:` and `except:`. */
function appliesTo(filter: Node, action: string): boolean {
  const lists = (option: string): boolean | undefined => {
    const given =
      filter.kind === 'call' ? filter.args.find(({ name }) => name === option) : undefined;
    return given && wordsOf(given.value).split(' ').includes(action);
  };
  return lists('only') !== false && lists('except') !== true;
}

function runsBefore(member: Node, action: string): boolean {
  if (member.kind === 'function') return RUNS_FIRST.test(member.name);
  if (member.kind === 'assign') return /permission|auth|decorators|Depends/.test(wordsOf(member));
  return ADDS_FILTER.test(writtenName(member)) && appliesTo(member, action);
}

/** A C# attribute that the project defines is read, as `[Editor]` may extend `[Authorize]` with roles. */
export function attributeWords(run: Run, scope: Scope, attributes: Node[]): string {
  if (run.language !== 'cs') return '';
  return attributes
    .map((at) => ({ name: `${writtenName(at)}Attribute`, scope, at }))
    .flatMap((declared) => typeOf(run, { taints: [], declared }) ?? [])
    .filter(({ bases }) => bases.some((base) => /Authoriz/.test(base)))
    .map(({ bases, node }) => `${bases.join(' ')} ${wordsOf(node)}`)
    .join(' ');
}

/** The words of a class's bases, decorators, filters and settings, with those that it inherits. */
export function classWords(run: Run, type: ClassInfo, action: string, depth = 0): string {
  const { bases, node } = type;
  const own = [...node.decorators, ...node.members.filter((member) => runsBefore(member, action))];
  const inherited =
    depth < MAX_BASES
      ? basesOf(run, type).map((base) => classWords(run, base, action, depth + 1))
      : [];
  const attributes = attributeWords(run, type.scope, node.decorators);
  return [...bases, ...own.map(wordsOf), attributes, ...inherited].join(' ');
}
