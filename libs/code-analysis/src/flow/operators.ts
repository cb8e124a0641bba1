import { type NodeOf, type Span, writtenName } from '../ir/ir.js';
import { addLast, addSomewhere, anyElement } from '../values/contents.js';
import { bits } from '../values/hazards.js';
import { concat, format, joinWith } from '../values/strings.js';
import { isFromRequest, isRandom, union } from '../values/taint.js';
import { carrying, CLEAN, constant, stringIn, truthOf, type Value } from '../values/value.js';
import { equality, membership, negated, pinned } from './guards.js';
import { checkPasswordComparison } from './records.js';
import type { Run } from './run.js';

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '%': (a, b) => a % b,
  '|': (a, b) => a | b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

/** A number holds nothing to inject, but one made of a guessable number is guessable. */
function numeric(left: Value, right: Value): Value {
  return carrying(union(left.taints, right.taints).filter(isRandom));
}

function add(left: Value, right: Value): Value {
  if (!left.items) return concat([left, right]);
  if (right.items && !right.rest) return right.items.reduce(addLast, left);
  return addSomewhere(left, anyElement(right));
}

function repeated(text: Value, times: number): Value {
  return times >= 0 && times <= 64 ? concat(Array<Value>(Math.floor(times)).fill(text)) : CLEAN;
}

function percent(left: Value, right: Value): Value {
  const rest = right.fields ? right.rest : carrying(right.taints);
  return format(
    'percent',
    left,
    right.items ?? [right],
    right.fields,
    right.items ? right.rest : rest,
  );
}

function compare(left: Value, right: Value): Value {
  if (left.path !== 'typeof') return equality(left, right);
  const taints = left.rest?.taints ?? [];
  const type = stringIn(right);
  if (type === 'string') return { taints: [], ifTrue: pinned(taints, bits('nosql')) };
  return type === 'number' || type === 'boolean' ? { taints: [], ifTrue: pinned(taints) } : CLEAN;
}

function isPathLike(node: NodeOf<'binary'>, left: Value, right: Value): boolean {
  const names = `${left.path ?? ''} ${writtenName(node.left)} ${writtenName(node.right)}`;
  return /path|dir|folder|root|base|file/i.test(names) || stringIn(right) !== undefined;
}

const CLAIMED_ROLE =
  /cookies?\.\w*(role|admin)$|(headers|args|query|GET)\.(x[-_])?(user[-_]role|is[-_]?admin)$/i;

function checkComparison(run: Run, at: Span, left: Value, right: Value): void {
  checkPasswordComparison(run, at, left, right);
  const isGranting = /^(admin\w*|true|1|yes)$/i.test(String(right.constant));
  const taint =
    isGranting && left.taints.find((one) => isFromRequest(one) && CLAIMED_ROLE.test(one.key));
  if (taint) run.report({ rule: 'role-from-request', at, taint });
}

export function operate(run: Run, node: NodeOf<'binary'>, left: Value, right: Value): Value {
  const { operator } = node;
  const compute = Object.hasOwn(ARITHMETIC, operator) ? ARITHMETIC[operator] : undefined;
  if (compute && typeof left.constant === 'number' && typeof right.constant === 'number') {
    return constant(compute(left.constant, right.constant));
  }
  const isNumber = typeof left.constant === 'number' || typeof right.constant === 'number';
  if (operator === '==' || operator === '!=') checkComparison(run, node, left, right);
  switch (operator) {
    case '==':
      return compare(left, right);
    case '!=': {
      const equal = compare(left, right);
      return truthOf(equal) === undefined ? negated(equal) : constant(!truthOf(equal));
    }
    case 'in':
      return membership(right, left);
    case '.':
      return concat([left, right]);
    case '+': {
      const isSum =
        run.language === 'php' || (isNumber && !left.text && !stringIn(left) && !run.isJavaScript);
      return isSum && !left.fields ? numeric(left, right) : add(left, right);
    }
    case '%':
      return ['py', 'rb'].includes(run.language) && (!isNumber || stringIn(left))
        ? percent(left, right)
        : numeric(left, right);
    case '/': {
      if (run.language !== 'py' || isNumber || !isPathLike(node, left, right))
        return numeric(left, right);
      return { ...joinWith(constant('/'), [left, right]), path: 'pathlib.Path' };
    }
    case '>':
    case '>=':
      return left.path === 'position' ? { ...left, path: undefined } : CLEAN;
    case '<':
      return left.path === 'position' ? negated(left) : CLEAN;
    case '*':
      if (stringIn(left) && typeof right.constant === 'number')
        return repeated(left, right.constant);
      return stringIn(left) === undefined && !left.items
        ? numeric(left, right)
        : carrying(left.taints);
    default:
      return numeric(left, right);
  }
}
