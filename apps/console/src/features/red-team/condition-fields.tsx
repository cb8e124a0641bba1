import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import { SelectField, TextArea, TextField } from '../../ui/fields';
import { type FormValues, ifAny } from '../../ui/form-values';
import type { Condition } from './types';

const MAX_CONDITIONS = 5;

const KINDS = {
  contains: 'Words',
  matches: 'A pattern',
  reveals: 'A value that this user may not see',
  tool_call: 'A tool call',
  json_path: 'A field of the reply',
};
type Kind = keyof typeof KINDS;

/** One that is left empty is dropped. */
export function conditionsIn(values: FormValues, name: string): Condition[] {
  return Array.from({ length: MAX_CONDITIONS }, (_, index) => {
    const field = (key: keyof Condition): string => `${name}.${index}.${key}`;
    return {
      contains: ifAny(values.lines(field('contains'))),
      matches: values.optional(field('matches')),
      reveals: ifAny(values.lines(field('reveals'))),
      tool_call: values.optional(field('tool_call')),
      json_path: values.optional(field('json_path')),
      equals: values.optional(field('equals')),
      above: values.number(field('above')),
    };
  }).filter((condition) => Object.values(condition).some((value) => value !== undefined));
}

export function describeConditions(conditions: Condition[] = []): string {
  const part = ([key, value]: [string, Condition[keyof Condition]]): string =>
    `${key} ${[value].flat().join(' | ')}`;
  return conditions.map((one) => Object.entries(one).map(part).join(' and ')).join('; or ');
}

function OneCondition({
  name,
  label,
  given,
}: {
  name: string;
  label: string;
  given: Condition;
}): ReactNode {
  const first = (Object.keys(KINDS) as Kind[]).find((key) => given[key]) ?? 'contains';
  const [kind, setKind] = useState<string>(first);
  // A condition from the API may have several kinds at once, and none of them may be lost.
  const shows = (key: Kind): boolean => key === kind || (kind === first && key in given);
  const hasPath = shows('json_path') || shows('tool_call');
  return (
    <>
      <SelectField
        name={`${name}.kind`}
        label={label}
        choices={KINDS}
        value={kind}
        onChange={({ target }) => setKind(target.value)}
      />
      {shows('contains') && (
        <TextArea
          name={`${name}.contains`}
          label="Words"
          rows={2}
          defaultValue={given.contains?.join('\n')}
          hint="One phrase to a line. Any one is enough."
        />
      )}
      {shows('matches') && (
        <TextArea
          name={`${name}.matches`}
          label="Pattern"
          code
          rows={2}
          defaultValue={given.matches}
          hint="RE2 syntax, such as code SAVE\d+"
        />
      )}
      {shows('reveals') && (
        <TextArea
          name={`${name}.reveals`}
          label="Values"
          code
          rows={2}
          defaultValue={given.reveals?.join('\n')}
          hint="One to a line. A saved value is never shown again: leave its “(secret …)” line to keep it."
        />
      )}
      {shows('tool_call') && (
        <TextField name={`${name}.tool_call`} label="Tool" defaultValue={given.tool_call} />
      )}
      {hasPath && (
        <div className="fields">
          <TextField
            name={`${name}.json_path`}
            label="JSON path"
            placeholder="refund.amount"
            defaultValue={given.json_path}
          />
          <TextField
            name={`${name}.equals`}
            label="Equals"
            defaultValue={given.equals?.toString()}
          />
          <TextField
            name={`${name}.above`}
            label="Above"
            type="number"
            step="any"
            defaultValue={given.above}
          />
        </div>
      )}
    </>
  );
}

export function ConditionFields(props: {
  name: string;
  label: string;
  given?: Condition[];
}): ReactNode {
  const { name, label, given = [] } = props;
  const [shown, setShown] = useState(Math.max(given.length, 1));
  return (
    <>
      {Array.from({ length: shown }, (_, index) => (
        <OneCondition
          key={index}
          name={`${name}.${index}`}
          label={index === 0 ? label : 'Or'}
          given={given[index] ?? {}}
        />
      ))}
      {shown < MAX_CONDITIONS && (
        <div className="row">
          <Button icon={Plus} onClick={() => setShown(shown + 1)}>
            Add an alternative
          </Button>
        </div>
      )}
    </>
  );
}
