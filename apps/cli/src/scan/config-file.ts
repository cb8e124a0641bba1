// The format of bartizan.yaml. A mistake in it stops the scan, or a misspelt sink would check nothing.
import { closest } from 'fastest-levenshtein';
import { CORE_SCHEMA, load } from 'js-yaml';
import { z } from 'zod';
import { HAZARDS, RULES } from '#code-analysis';
import { LEVELS } from '#scoring';
import { AGENT_RULE_IDS } from '../agents/findings.js';
import { UserError } from '../checking/exit.js';
import { readText } from '../checking/read.js';
import { plain } from '../checking/terminal.js';

const MAX_BYTES = 1024 * 1024;
const MAX_PROBLEMS = 10;
const RULE_IDS = [...Object.keys(RULES), ...AGENT_RULE_IDS];

function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has \`${issue.keys[0]}\`, which is not one of ${known}`
        : `must have fields, from ${known}`,
  });
}

/** A key with nothing after it is null in YAML. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item, 'must be a list')
    .nullish()
    .transform((items) => items ?? []);
}

/** An entry that needs only a name may be that name. */
function named<Entry>(entry: z.ZodType<Entry>): z.ZodType<Entry> {
  return z.preprocess((value) => (typeof value === 'string' ? { name: value } : value), entry);
}

const NOT_A_NAME = 'must be a name as it stands in a call, such as db.raw or *.run_query';
const name = z.string(NOT_A_NAME).regex(/^(\*\.)?[\p{L}_$@][\p{L}\d_$.:\\/@*>?!-]*$/u, NOT_A_NAME);
const kind = z.enum(HAZARDS, `must be one of ${HAZARDS.join(', ')}`);
const NOT_AN_INDEX = 'must be a whole number, counted from 0';

const ruleSwitch = z.preprocess(
  (value) => (value === false ? 'OFF' : typeof value === 'string' ? value.toUpperCase() : value),
  z.enum([...LEVELS, 'OFF'], 'must be off, low, medium, high or critical'),
);

const rules = z
  .record(z.string(), ruleSwitch, 'must give each rule a value, as in `weak-hash: off`')
  .superRefine((switches, context) => {
    for (const id of Object.keys(switches).filter((one) => !RULE_IDS.includes(one))) {
      const message = `is not a rule. The nearest is ${closest(id, RULE_IDS)}`;
      context.addIssue({ code: 'custom', path: [id], message });
    }
  });

const ConfigFile = fields({
  exclude: listOf(z.string('must be a pattern, as in .gitignore')),
  rules: rules.nullish().transform((switches) => switches ?? {}),
  sources: listOf(named(fields({ name }))),
  sinks: listOf(
    named(fields({ name, kind, argument: z.int(NOT_AN_INDEX).min(0, NOT_AN_INDEX).optional() })),
  ),
  sanitisers: listOf(
    named(
      fields({
        name,
        kinds: z.array(kind, 'must be a list').min(1, 'must not be empty').optional(),
      }),
    ),
  ),
});

function placeOf(path: PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `entry ${key + 1}` : String(key)));
  return steps.join(' > ') || 'the file';
}

export async function readConfig(path: string): Promise<z.infer<typeof ConfigFile>> {
  let document: unknown;
  try {
    document = load(await readText(path, MAX_BYTES), { schema: CORE_SCHEMA });
  } catch (error) {
    const [cause = ''] = (error as Error).message.split('\n');
    const hint = cause.includes('alias') ? ' Put a value that starts with * in quotes.' : '';
    throw new UserError(`Cannot read ${path}: ${plain(cause).replace(/\.$/, '')}.${hint}`);
  }
  const { data, error } = ConfigFile.safeParse(document ?? {});
  if (data) return data;
  const problems = error.issues.slice(0, MAX_PROBLEMS);
  throw new UserError(
    problems.map((one) => plain(`In ${path}, ${placeOf(one.path)} ${one.message}.`)).join('\n'),
  );
}
