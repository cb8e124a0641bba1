// The values under `reveals` are the application's secrets. A server stores and shows policies with
// a placeholder for each, and seals the values apart.
import { randomBytes } from 'node:crypto';
import { invalidField } from '../core/index.js';
import { isPlaceholder, Policies, type Policy, type Sample } from './policies.js';

/** By their placeholders. */
export type ProtectedValues = Record<string, string>;

interface Rules {
  policies: Policy[];
  sample: Sample | null;
}

const NOT_STORED = 'has a placeholder under reveals for no stored value. Give the value itself';

function mapValues<Holder>(holder: Holder, change: (value: string) => string): Holder {
  return JSON.parse(JSON.stringify(holder), (name, value: unknown) =>
    name === 'reveals' ? (value as string[]).map(change) : value,
  ) as Holder;
}

export function withValues<Holder>(holder: Holder, values: ProtectedValues): Holder {
  return mapValues(holder, (placeholder) => {
    const value = values[placeholder];
    if (value === undefined) throw new Error('A protected value is missing.');
    return value;
  });
}

/**
 * A placeholder that is sent back keeps its `stored` value. A value that is sent always gets a new
 * one, so that placeholders cannot confirm a guess.
 */
export function withPlaceholders(
  sent: Rules,
  stored: ProtectedValues = {},
): Rules & { protectedValues: ProtectedValues } {
  const protectedValues: ProtectedValues = {};
  const hidden = <Field extends keyof Rules>(field: Field): Rules[Field] =>
    mapValues(sent[field], (given) => {
      const isKept = isPlaceholder(given);
      const value = isKept ? stored[given] : given;
      if (value === undefined) throw invalidField(field, NOT_STORED);
      const placeholder = isKept ? given : `(secret ${randomBytes(6).toString('hex')})`;
      protectedValues[placeholder] = value;
      return placeholder;
    });
  const [policies, sample] = [hidden('policies'), hidden('sample')];
  // The request was checked without the values that it keeps.
  const [issue] = Policies.safeParse(withValues(policies, protectedValues)).error?.issues ?? [];
  if (issue) throw invalidField('policies', issue.message);
  return { policies, sample, protectedValues };
}
