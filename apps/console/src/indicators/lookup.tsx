import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { saveFile } from '../api/download';
import { invalidField } from '../api/error';
import { call } from '../api/request';
import { useDraft } from '../session/drafts';
import { INDICATOR_TABS } from '../shell/places';
import { Button } from '../ui/button';
import { TextArea } from '../ui/fields';
import { Stat, Stats } from '../ui/figures';
import { Form } from '../ui/form';
import { number } from '../ui/format';
import { Card, Page } from '../ui/page';
import { Empty, InPlan } from '../ui/states';
import { CodeBlock } from '../ui/text';
import { extractCandidates, MAX_CHARACTERS } from './extract';
import { type Indicator, IndicatorList } from './indicator-list';

const ROUTE = 'POST /api/v1/intel/iocs/lookup';
const PER_REQUEST = 1000;
const MAX_VALUES = 5000;

interface Outcome {
  known: Indicator[];
  unknown: string[];
}

function valuesIn(text: string): string[] {
  if (text.length > MAX_CHARACTERS) {
    throw invalidField('text', `may have ${number(MAX_CHARACTERS)} characters`);
  }
  const values = extractCandidates(text);
  if (values.length === 0) throw invalidField('text', 'holds no address, domain, URL or hash');
  if (values.length > MAX_VALUES) {
    throw invalidField(
      'text',
      `holds ${number(values.length)} values, and may hold ${number(MAX_VALUES)}`,
    );
  }
  return values;
}

async function lookUp(all: string[]): Promise<Outcome> {
  const known = new Map<string, Indicator>();
  const unknown = new Set(all);
  for (let start = 0; start < all.length; start += PER_REQUEST) {
    const { data } = await call(ROUTE, { body: { values: all.slice(start, start + PER_REQUEST) } });
    for (const item of data.items) known.set(item.id, item);
    for (const value of [...data.items.map(({ query }) => query), ...data.unreadable]) {
      unknown.delete(value);
    }
  }
  const activeFirst = [...known.values()].toSorted((a, b) => Number(b.active) - Number(a.active));
  return { known: activeFirst, unknown: [...unknown] };
}

export default function Lookup(): ReactNode {
  const [text, setText] = useDraft('lookup text', '');
  const [outcome, setOutcome] = useDraft<Outcome | null>('lookup outcome', null);
  async function submit(): Promise<void> {
    setOutcome(null);
    setOutcome(await lookUp(valuesIn(text)));
  }
  return (
    <Page title="Indicators" tabs={INDICATOR_TABS}>
      <InPlan route={ROUTE}>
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
              hint="Only the addresses, domains, URLs and hashes in it leave this browser. None is resolved or requested."
            />
          </Form>
        </Card>
        {outcome && <Results {...outcome} />}
      </InPlan>
    </Page>
  );
}

function Results({ known, unknown }: Outcome): ReactNode {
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
    </>
  );
}
