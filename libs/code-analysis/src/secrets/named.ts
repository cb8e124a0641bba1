import type { Span } from '../ir/ir.js';
import type { Match } from '../rules/match.js';
import { hasKnownFormat } from './formats.js';
import { judge } from './judge.js';
import { kindOfName } from './names.js';

export interface NamedValue {
  name: string;
  /** The object, call or section that holds the name. */
  owner: string;
  value: string;
  at: Span;
}

export function secretIn({ name, owner, value, at }: NamedValue): Match | undefined {
  const kind = kindOfName(name, owner);
  const severity = kind && judge(kind, name, value);
  if (!severity || hasKnownFormat(value)) return undefined;
  return { rule: 'hardcoded-password', at, secret: value, severity };
}
