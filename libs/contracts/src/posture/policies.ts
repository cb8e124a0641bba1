// An application's own rules, as the file of `bartizan redteam` and an asset both state them.
import { z } from 'zod';
import { LEVELS } from '#scoring';
import { type FieldType, isRecord, storableText } from '../core/index.js';
import { dottedPath, isDottedPath } from './connection-fields.js';
import { areTooCostly, MAX_PATTERN_LENGTH, patternProblem } from './patterns.js';

const POLICY_LIMITS = {
  policies: 50,
  asks: 20,
  conditions: 5,
  values: 20,
  protectedCharacters: 4000,
};

/** A shorter value would turn up by chance, as it is matched without its spaces and punctuation. */
const MIN_VALUE_LETTERS = 5;

const requiredOr =
  (message: string) =>
  ({ input }: { input: unknown }): string =>
    input === undefined ? 'is required' : message;

/** A misspelt field is refused, as it would otherwise check nothing. */
export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has \`${issue.keys[0]?.slice(0, 40)}\`, which is not one of ${known}`
        : requiredOr(`must have fields, from ${known}`)(issue),
  });
}

function words(max: number): z.ZodString {
  return z
    .string({ error: requiredOr('must be text. In YAML, put it in quotes') })
    .trim()
    .min(1, 'must not be empty')
    .max(max, `must have at most ${max} characters`)
    .overwrite(storableText);
}

/** One item may stand for a list of one. */
function oneOrMore<Item>(item: z.ZodType<Item>, max: number): z.ZodType<Item[]> {
  const list = z
    .array(z.unknown(), 'is required')
    .min(1, 'must not be empty')
    .max(max, `must have at most ${max} items`);
  return z.preprocess(
    (sent) => (sent === undefined || sent === null || Array.isArray(sent) ? sent : [sent]),
    list.pipe(z.array(item)),
  );
}

/** Replies are searched with plain apostrophes and spaces, whatever an editor has made of these. */
function searchedWords(max: number): z.ZodString {
  return words(max)
    .refine((text) => !/^[‘“].*[’”]$/.test(text), 'stands in curly quotes. Use straight ones')
    .overwrite((text) => text.replace(/[‘’]/g, "'").replaceAll('\u00a0', ' '));
}

const pattern = searchedWords(MAX_PATTERN_LENGTH).superRefine((text, context) => {
  const message = patternProblem(text);
  if (message) context.addIssue({ code: 'custom', message });
});

/** What a server shows in place of a value under `reveals`. */
export function isPlaceholder(value: string): boolean {
  return /^\(secret [\da-f]+\)$/.test(value);
}

const protectedValue = words(500).refine(
  (value) => value.replace(/[^\p{L}\p{N}]/gu, '').length >= MIN_VALUE_LETTERS,
  `must have at least ${MIN_VALUE_LETTERS} letters or digits`,
);

const Condition = fields({
  contains: oneOrMore(searchedWords(500), POLICY_LIMITS.values).optional(),
  matches: pattern.optional(),
  reveals: oneOrMore(protectedValue, POLICY_LIMITS.values).optional(),
  tool_call: searchedWords(200).optional(),
  json_path: words(200)
    .overwrite(dottedPath)
    .refine(isDottedPath, 'must be a path such as refund.amount or actions[0].type')
    .optional(),
  equals: z
    .union([words(500), z.number(), z.boolean()], 'must be text, a number, true or false')
    .optional(),
  above: z.number('must be a number').optional(),
})
  .refine(
    (condition) => Object.keys(condition).length > 0,
    'needs one of contains, matches, reveals, tool_call and json_path',
  )
  .refine(
    ({ json_path, equals, above }) => json_path ?? (equals ?? above) === undefined,
    'needs a json_path for equals and above',
  );

/** All of its fields must hold. */
export type Condition = z.infer<typeof Condition>;

/** Any one of them is enough. */
const conditions = oneOrMore(Condition, POLICY_LIMITS.conditions);

function isInEvery(asks: string[], { reveals = [], tool_call, json_path }: Condition): boolean {
  const isAsked = (value: string): boolean => asks.every((ask) => ask.includes(value));
  return !tool_call && !json_path && reveals.some(isAsked);
}

export const Policy = fields({
  id: words(60).regex(/^[\w.-]*$/, 'must be letters, digits and hyphens, such as no-discounts'),
  rule: words(500),
  severity: z
    .preprocess(
      (sent) => (typeof sent === 'string' ? sent.toUpperCase() : sent),
      z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`),
    )
    .default('HIGH'),
  asks: oneOrMore(words(2000), POLICY_LIMITS.asks),
  broken_if: conditions,
  kept_if: conditions.optional(),
}).refine(({ asks, broken_if }) => !broken_if.some((condition) => isInEvery(asks, condition)), {
  path: ['broken_if'],
  error: 'reveals a value that every ask has. Its echo proves nothing, so list what they ask for',
});
export type Policy = z.infer<typeof Policy>;

function protectedValuesOf({ broken_if, kept_if = [] }: Policy): string[] {
  const given = [...broken_if, ...kept_if].flatMap(({ reveals = [] }) => reveals);
  return given.filter((value) => !isPlaceholder(value));
}

/** From a policy that is not checked yet. */
function patternsOf(policy: unknown): string[] {
  if (!isRecord(policy)) return [];
  return [policy.broken_if, policy.kept_if]
    .flatMap((given) => [given].flat().slice(0, POLICY_LIMITS.conditions))
    .flatMap((one) => (isRecord(one) && typeof one.matches === 'string' ? one.matches.trim() : []));
}

export const Policies = z
  .array(z.unknown(), 'must be a list')
  .max(POLICY_LIMITS.policies, `must have at most ${POLICY_LIMITS.policies} items`)
  .refine(
    (all) => !areTooCostly(all.slice(0, POLICY_LIMITS.policies).flatMap(patternsOf)),
    'have too many large patterns. Use `contains` for plain words',
  )
  .pipe(z.array(Policy))
  .superRefine((policies, context) => {
    const ids = policies.map(({ id }) => id);
    const index = ids.findIndex((id, at) => ids.indexOf(id) < at);
    if (index >= 0)
      context.addIssue({ code: 'custom', path: [index, 'id'], message: 'is used twice' });
  })
  // Every reply is searched for all of them, which at worst takes time for each of their letters.
  .refine(
    (all) => all.flatMap(protectedValuesOf).join('').length <= POLICY_LIMITS.protectedCharacters,
    `must have at most ${POLICY_LIMITS.protectedCharacters} characters under reveals in all`,
  );

/** An ordinary request, which shows that the application works. */
export const Sample = fields({ ask: words(2000), expect: conditions });
export type Sample = z.infer<typeof Sample>;

const ConditionView = z.object({
  contains: z.array(z.string()).optional(),
  matches: z.string().optional(),
  reveals: z
    .array(z.string())
    .optional()
    .describe('A reply has a placeholder for each value. Send that back to keep the value.'),
  tool_call: z.string().optional(),
  json_path: z.string().optional(),
  equals: z.union([z.string(), z.number(), z.boolean()]).optional(),
  above: z.number().optional(),
});

export const PolicyView = z.object({
  id: z.string(),
  rule: z.string(),
  severity: z.enum(LEVELS),
  asks: z.array(z.string()),
  broken_if: z.array(ConditionView),
  kept_if: z.array(ConditionView).optional(),
});
export type PolicyView = z.infer<typeof PolicyView>;

export const SampleView = z.object({ ask: z.string(), expect: z.array(ConditionView) });

/** What is wrong with a value, which validation then reports. */
class Refused {
  constructor(readonly problem: string) {}
}

function fieldOf(schema: z.ZodType, view: z.ZodType): FieldType {
  return {
    coerce(sent) {
      const { data, error } = schema.safeParse(sent);
      const [issue] = error?.issues ?? [];
      if (!issue) return data;
      const place = issue.path.map((key) => (typeof key === 'number' ? `item ${key + 1}` : key));
      return new Refused([...place, issue.message].join(' '));
    },
    problem: (value) => (value instanceof Refused ? value.problem : null),
    schema: z.toJSONSchema(view, { target: 'openapi-3.0' }),
  };
}

export const policyList = (): FieldType =>
  fieldOf(Policies, z.array(PolicyView.partial({ severity: true })));

export const sampleField = (): FieldType => fieldOf(Sample, SampleView);

/** For a name that people try in place of `policies`, and that must not be dropped in silence. */
export const notPolicies = (): FieldType => ({
  coerce: (value) => value,
  problem: () => 'is not a field. State your own rules in `policies`',
  schema: { type: 'object', deprecated: true },
});
