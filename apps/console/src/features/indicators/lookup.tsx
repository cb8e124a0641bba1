import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { saveFile } from '../../api/download';
import { invalidField } from '../../api/error';
import { call } from '../../api/request';
import { INDICATOR_TABS } from '../../navigation/navigation';
import { useDraft } from '../../state/drafts';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { Stat, Stats } from '../../ui/figures';
import { Form } from '../../ui/form';
import { Card, Page } from '../../ui/page';
import { Empty, InPlan } from '../../ui/states';
import { CodeBlock } from '../../ui/text';
import { AbuseChKeyNotice } from '../feeds/key-notice';
import { IndicatorList } from './indicator-list';
import type { Indicator } from './types';

const ROUTE = 'POST /api/v1/intel/iocs/lookup';

interface Outcome {
  known: Indicator[];
  unknown: string[];
  unreadable: string[];
}

async function lookUp(text: string): Promise<Outcome> {
  const { items, unknown, unreadable } = (await call(ROUTE, { body: { text } })).data;
  if (items.length + unknown.length + unreadable.length === 0) {
    throw invalidField('text', 'holds no address, domain, URL or hash');
  }
  const known = [...new Map(items.map((item) => [item.id, item])).values()];
  return { known: known.sort((a, b) => Number(b.active) - Number(a.active)), unknown, unreadable };
}

export default function Lookup(): ReactNode {
  const [text, setText] = useDraft('lookup text', '');
  const [outcome, setOutcome] = useDraft<Outcome | null>('lookup outcome', null);
  async function submit(): Promise<void> {
    setOutcome(null);
    setOutcome(await lookUp(text));
  }
  return (
    <Page title="Indicators" tabs={INDICATOR_TABS}>
      <InPlan route={ROUTE}>
        <AbuseChKeyNotice />
        <Card>
          <Form submit="Look up" needs={ROUTE} onSubmit={submit}>
            <TextArea
              name="text"
              label="Text"
              code
              rows={7}
              required
              value={text}
              onChange={({ target }) => setText(target.value)}
              placeholder="Paste a report, an email or log lines. Defanged values such as hxxp://evil[.]example are read too."
              hint="The text is not stored, and nothing in it is resolved or requested."
            />
          </Form>
        </Card>
        {outcome && <Results {...outcome} />}
      </InPlan>
    </Page>
  );
}

function Results({ known, unknown, unreadable }: Outcome): ReactNode {
  const active = known.filter((indicator) => indicator.active).length;
  const save = (): void => saveFile('known-indicators.json', JSON.stringify(known, null, 2));
  return (
    <>
      <Stats>
        <Stat label="Active">{active}</Stat>
        <Stat label="Expired or withheld">{known.length - active}</Stat>
        <Stat label="Not known">{unknown.length}</Stat>
      </Stats>
      <Card
        title="Known"
        flush
        aside={
          known.length > 0 && (
            <Button icon={Download} onClick={save}>
              JSON
            </Button>
          )
        }
      >
        {known.length === 0 && <Empty title="No source lists any of them" />}
        <IndicatorList indicators={known} />
      </Card>
      {unknown.length > 0 && (
        <Card
          title="Not known"
          aside="No loaded source lists these, which does not make them safe."
        >
          <CodeBlock text={unknown.join('\n')} what="values that are not known" />
        </Card>
      )}
      {unreadable.length > 0 && (
        <Card title="Not looked up" aside="Ranges, other hashes and malformed values are not kept.">
          <CodeBlock text={unreadable.join('\n')} what="values that were not looked up" />
        </Card>
      )}
    </>
  );
}
