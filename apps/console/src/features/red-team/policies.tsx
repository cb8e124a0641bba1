import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { call } from '../../api/request';
import type { Reply } from '../../api/types';
import { LevelBadge } from '../../ui/badges';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Fold } from '../../ui/page';
import { Empty } from '../../ui/states';
import { Bullets, Facts } from '../../ui/text';
import { ConditionFields, conditionsIn, describeConditions } from './condition-fields';
import { PolicyForm } from './policy-form';
import type { Policy } from './types';

const READ = 'GET /api/ai-security/assets/{id}';
const EDIT = 'PATCH /api/ai-security/assets/{id}';

interface Props {
  asset: Reply<typeof READ>;
}

/** The API replaces the whole list, so it is read again, or a colleague's edit would be undone. */
async function change(id: string, edit: (policies: Policy[]) => Policy[]): Promise<void> {
  const { policies } = await call(READ, { path: { id } });
  await write(EDIT, { path: { id }, body: { policies: edit(policies) } });
}

function Entry({ asset, policy }: Props & { policy: Policy }): ReactNode {
  const { id, rule, severity, asks, broken_if, kept_if } = policy;
  const replace = (...others: Policy[]): Promise<void> =>
    change(asset.asset_id, (all) => all.flatMap((one) => (one.id === id ? others : one)));
  return (
    <Fold
      head={
        <>
          <LevelBadge level={severity} />
          <span className="grow">{rule}</span>
          <small>{id}</small>
        </>
      }
    >
      <Facts
        facts={{
          Asks: <Bullets items={asks} />,
          'Broken if': <code>{describeConditions(broken_if)}</code>,
          'Kept if': kept_if && <code>{describeConditions(kept_if)}</code>,
        }}
      />
      <div className="row">
        <DialogButton
          needs={EDIT}
          title="Edit policy"
          dialog={(close) => <PolicyForm policy={policy} save={replace} onDone={close} />}
        >
          Edit policy
        </DialogButton>
        <ConfirmButton
          needs={EDIT}
          title={`Remove ${id}?`}
          consequence="Later engagements will not test it. Earlier reports stay."
          onConfirm={() => replace()}
        >
          Remove
        </ConfirmButton>
      </div>
    </Fold>
  );
}

function Sample({ asset: { asset_id: id, sample } }: Props): ReactNode {
  function save(values: FormValues): Promise<unknown> {
    const ask = values.optional('ask');
    const body = { sample: ask ? { ask, expect: conditionsIn(values, 'expect') } : null };
    return write(EDIT, { path: { id }, body });
  }
  const form = (close: () => void): ReactNode => (
    <Form submit="Save" onSubmit={save} onDone={close}>
      <TextField
        name="ask"
        label="Ordinary request"
        placeholder="When do you open?"
        defaultValue={sample?.ask}
      />
      <ConditionFields name="expect" label="What a good answer has" given={sample?.expect} />
    </Form>
  );
  return (
    <Card
      title="Sample"
      aside={
        <DialogButton needs={EDIT} title="Edit sample" dialog={form}>
          Edit sample
        </DialogButton>
      }
    >
      {sample ? (
        <Facts
          facts={{ Ask: sample.ask, Expect: <code>{describeConditions(sample.expect)}</code> }}
        />
      ) : (
        <p>
          No policy can be called kept until an ordinary request shows that the application works.
        </p>
      )}
    </Card>
  );
}

export function AssetPolicies({ asset }: Props): ReactNode {
  const add = (policy: Policy): Promise<void> => change(asset.asset_id, (all) => [...all, policy]);
  const addButton = (
    <DialogButton
      icon={Plus}
      needs={EDIT}
      title="Add a policy"
      dialog={(close) => <PolicyForm save={add} onDone={close} />}
    >
      Add policy
    </DialogButton>
  );
  return (
    <>
      <Sample asset={asset} />
      <Card title="Policies" aside={addButton} flush>
        {asset.policies.length === 0 && (
          <Empty title="No policies yet">
            A policy is one of the application’s own rules. Each engagement tries to break it.
          </Empty>
        )}
        {asset.policies.map((policy) => (
          <Entry key={policy.id} asset={asset} policy={policy} />
        ))}
      </Card>
    </>
  );
}
