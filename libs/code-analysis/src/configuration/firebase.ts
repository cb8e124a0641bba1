// The security rules of Firestore, Cloud Storage and the Realtime Database.
import type { Level } from '#scoring';
import type { Span } from '../ir/ir.js';
import type { Match } from '../rules/match.js';
import { get, type Item } from './tree.js';

interface Grant {
  action: 'read' | 'create' | 'write';
  condition: string;
  /** The rule covers the whole database, not one collection. */
  isEverything: boolean;
  at: Span;
}

/** The console's test mode lets anyone in until a date. */
const ANYONE = /^(true|request\.time<timestamp\.date[\d,]+|now<\d+)$/;
const ANY_ACCOUNT = /^(request\.)?auth(\.uid)?!==?null$/;

function severityOf({ action, condition, isEverything }: Grant): Level | undefined {
  const test = condition.replace(/[\s()]/g, '');
  if (ANY_ACCOUNT.test(test)) {
    if (isEverything) return 'MEDIUM';
    return action === 'write' ? 'LOW' : undefined;
  }
  if (!ANYONE.test(test)) return undefined;
  if (isEverything || action === 'write') return 'HIGH';
  // One collection may be meant to be public, or to take in a form.
  return action === 'create' ? 'LOW' : undefined;
}

function matchesOf(grants: Grant[]): Match[] {
  return grants.flatMap((grant) => {
    const severity = severityOf(grant);
    return severity
      ? [{ rule: 'open-database-rule', at: grant.at, severity, isWeak: severity !== 'HIGH' }]
      : [];
  });
}

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|'[^'\n]*'?|"[^"\n]*"?|\bmatch\s+(\S{1,500})\s+\{|\ballow\s([a-z, \t]{1,80})(?::\s*if\b((?:(?!\ballow\b|\/\/)[^;}]){1,2000}))?|[{}]/g;
const ROOT =
  /^\/(databases\/[^/]+\/documents|b\/[^/]+\/o)\/(\{\w+=\*\*\}|\{\w+\}\/\{\w+(=\*\*)?\})$/;

function actionOf(methods: string): Grant['action'] {
  if (/write|update|delete/.test(methods)) return 'write';
  return methods.includes('create') ? 'create' : 'read';
}

export function checkFirebaseRules(text: string): Match[] {
  if (!/\bservice\s+(cloud\.firestore|firebase\.storage)/.test(text)) return [];
  const paths: string[] = [];
  const grants: Grant[] = [];
  for (const { 0: token, 1: segment = '', 2: methods, 3: condition, index } of text.matchAll(
    TOKEN,
  )) {
    const path = paths.at(-1) ?? '';
    const at = { start: index, end: index + token.trimEnd().length };
    if (token === '}') paths.pop();
    else if (token === '{' || segment) paths.push((path + segment).slice(0, 500));
    else if (methods && (condition !== undefined || text[index + token.length] !== ':'))
      grants.push({
        action: actionOf(methods),
        condition: condition ?? 'true',
        isEverything: ROOT.test(path),
        at,
      });
  }
  return matchesOf(grants);
}

function grantsOf({ fields }: Item, isEverything: boolean): Grant[] {
  return [...fields].flatMap(([key, field]): Grant[] => {
    if (key !== '.read' && key !== '.write') return grantsOf(field, false);
    const action = key === '.read' ? 'read' : 'write';
    return [{ action, condition: field.text, isEverything, at: field.at }];
  });
}

export function checkRealtimeRules(document: Item): Match[] {
  return matchesOf(grantsOf(get(document, 'rules'), true));
}
