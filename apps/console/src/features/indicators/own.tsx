import { Download, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { download } from '../../api/download';
import { useAllowed, usePages } from '../../api/hooks';
import { INDICATOR_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { TextArea, TextField } from '../../ui/fields';
import { SearchFilter, SelectFilter, useChoice, useParam } from '../../ui/filters';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { number } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, InPlan, Listed } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { INDICATOR_TYPES, IndicatorList } from './indicator-list';

const ADD = 'POST /api/v1/intel/iocs/private';
const REPORT = 'GET /api/v1/intel/iocs/report';

/** The account's private indicators, or with a tag, all that carry it. */
export default function OwnIndicators(): ReactNode {
  const [tag] = useParam('tag');
  const type = useChoice('type', INDICATOR_TYPES);
  const query = {
    origin: tag ? undefined : ('private' as const),
    tag: tag ? [tag] : undefined,
    type: type && [type],
    include_expired: true,
  };
  const save = (format: 'csv' | 'html'): Promise<void> =>
    download(REPORT, { query: { ...query, format } }, `indicator-report.${format}`);
  const actions = (
    <>
      <Button icon={Download} needs={REPORT} onClick={() => save('csv')}>
        CSV
      </Button>
      <Button icon={Download} needs={REPORT} onClick={() => save('html')}>
        Printable report
      </Button>
      <DialogButton
        look="primary"
        icon={Plus}
        needs={ADD}
        title="Add private indicators"
        dialog={(close) => <AddForm onDone={close} />}
      >
        Add indicators
      </DialogButton>
    </>
  );
  const pages = usePages(
    'GET /api/v1/intel/iocs',
    { query: { ...query, limit: 50 } },
    ({ data }) => data.items,
    {
      enabled: useAllowed(REPORT),
    },
  );

  return (
    <Page title="Indicators" tabs={INDICATOR_TABS} actions={actions}>
      <InPlan route={REPORT}>
        <div className="row">
          <SearchFilter name="tag" label="Tag, on private and shared indicators" />
          <SelectFilter name="type" label="Type" choices={INDICATOR_TYPES} />
        </div>
        <Card flush>
          <Listed
            pages={pages}
            empty={
              <Empty title={tag || type ? 'No indicator matches' : 'No private indicators yet'}>
                Only this account sees its private indicators and tags. Every lookup includes them.
              </Empty>
            }
          >
            {(items) => <IndicatorList indicators={items} editable />}
          </Listed>
        </Card>
      </InPlan>
    </Page>
  );
}

async function add(values: FormValues): Promise<void> {
  const { data } = await write(ADD, {
    query: { tag: values.list('tag') },
    body: { csv: values.exact('csv') },
  });
  const skipped = Object.entries(data.skipped).map(
    ([why, amount]) => ` ${number(amount)} skipped: ${why}.`,
  );
  const counts = `${number(data.added)} added, ${number(data.changed)} changed, ${number(data.unchanged)} unchanged.`;
  const notes = [
    ...skipped,
    ...(data.unused_columns ? [` Columns not used: ${data.unused_columns.join(', ')}.`] : []),
    ...(data.warnings ?? []).map((warning) => ` Note: ${warning}.`),
  ];
  toast(counts + notes.join(''), notes.length > 0);
}

function AddForm({ onDone }: { onDone: () => void }): ReactNode {
  return (
    <Form submit="Add" onSubmit={add} onDone={onDone}>
      <TextArea
        name="csv"
        label="Indicators"
        code
        rows={9}
        required
        placeholder={'203.0.113.5\nevil[.]example'}
        hint="One to a line, or a table, JSON, STIX or a MISP event. Up to 10,000."
      />
      <TextField name="tag" label="Tags" hint="Optional, with commas between them." />
    </Form>
  );
}
