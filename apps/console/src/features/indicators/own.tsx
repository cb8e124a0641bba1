import { Download, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../../api/download';
import { useAllowed, usePages } from '../../api/hooks';
import { INDICATOR_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { SearchFilter, SelectFilter, useChoice, useParam } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Empty, InPlan, Listed } from '../../ui/states';
import { ADD, AddForm } from './add-form';
import { INDICATOR_TYPES, IndicatorList } from './indicator-list';

const LIST = 'GET /api/v1/intel/iocs';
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
      <Button
        icon={Download}
        needs={REPORT}
        onClick={() => download(LIST, { query: { ...query, format: 'stix' } }, 'indicators.json')}
      >
        STIX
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
  const pages = usePages(LIST, { query: { ...query, limit: 50 } }, ({ data }) => data.items, {
    enabled: useAllowed(REPORT),
  });

  return (
    <Page title="Indicators" tabs={INDICATOR_TABS} actions={actions}>
      <InPlan route={REPORT}>
        <div className="row">
          <SearchFilter name="tag" label="Tag, on private and shared indicators" />
          <SelectFilter name="type" label="Type" choices={INDICATOR_TYPES} />
          {pages.data?.some(({ withheld }) => withheld) && (
            <small className="end">STIX leaves out those that are withheld.</small>
          )}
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
