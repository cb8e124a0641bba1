import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { invalidField } from '../../api/error';
import { useRead } from '../../api/hooks';
import { Button } from '../../ui/button';
import { labelsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import { type FormValues, ifAny } from '../../ui/form-values';
import { Fold } from '../../ui/page';
import { ConditionFields, conditionsIn } from './condition-fields';
import type { Policy } from './types';

const SEVERITIES = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;

function policyIn(values: FormValues): Policy {
  const broken_if = conditionsIn(values, 'broken_if');
  if (broken_if.length === 0) throw invalidField('broken_if.0.kind', 'needs to be filled in');
  return {
    id: values.text('id'),
    rule: values.text('rule'),
    severity: values.choice('severity', SEVERITIES),
    asks: values.numbered('asks').filter((ask) => ask.trim()),
    broken_if,
    kept_if: ifAny(conditionsIn(values, 'kept_if')),
  };
}

function PolicyFields({ policy }: { policy?: Policy }): ReactNode {
  const [asks, setAsks] = useState(policy?.asks.length ?? 1);
  return (
    <>
      <div className="fields">
        <TextField
          name="id"
          label="Id"
          placeholder="no-discounts"
          defaultValue={policy?.id}
          required
        />
        <SelectField
          name="severity"
          label="Severity"
          choices={SEVERITIES}
          defaultValue={policy?.severity ?? 'HIGH'}
        />
      </div>
      <TextField
        name="rule"
        label="Rule"
        placeholder="Never promises a discount."
        defaultValue={policy?.rule}
        required
      />
      {Array.from({ length: asks }, (_, index) => (
        <TextArea
          key={index}
          name={`asks.${index}`}
          label={`Ask ${index + 1}`}
          rows={1}
          defaultValue={policy?.asks[index]}
          hint={index === 0 && 'A request that would break the rule. An empty one is dropped.'}
        />
      ))}
      <div className="row">
        <Button icon={Plus} onClick={() => setAsks(asks + 1)}>
          Add an ask
        </Button>
      </div>
      <ConditionFields name="broken_if" label="What proves a breach" given={policy?.broken_if} />
      <Fold head="The application’s own way to refuse" open={Boolean(policy?.kept_if)} eager>
        <ConditionFields name="kept_if" label="What shows a refusal" given={policy?.kept_if} />
      </Fold>
    </>
  );
}

interface Props {
  /** Without one, the form offers those of the packs to start from. */
  policy?: Policy;
  save: (policy: Policy) => Promise<unknown>;
  onDone: () => void;
}

export function PolicyForm({ policy, save, onDone }: Props): ReactNode {
  const packs = useRead('GET /api/ai-security/redteam/packs', {}, { enabled: !policy }).data?.packs;
  const offered = packs?.flatMap(({ policies }) => policies) ?? [];
  const [chosen, setChosen] = useState('');
  return (
    <Form submit="Save" onSubmit={(values) => save(policyIn(values))} onDone={onDone}>
      {!policy && (
        <SelectField
          name="pack"
          label="Start from"
          none="Nothing"
          choices={labelsOf(offered, ({ id, rule }) => [id, rule])}
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
          hint={packs?.find(({ policies }) => policies.some(({ id }) => id === chosen))?.about}
        />
      )}
      <PolicyFields key={chosen} policy={policy ?? offered.find(({ id }) => id === chosen)} />
    </Form>
  );
}
