import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../../api/download';
import { usePages } from '../../api/hooks';
import type { Query } from '../../api/types';
import { INDICATOR_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { SearchFilter, SelectFilter, ToggleFilter, useChoice, useParam } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { INDICATOR_TYPES, IndicatorList } from './indicator-list';

const ROUTE = 'GET /api/v1/intel/iocs';

// STIX is for the tier that has TAXII, though it is only a parameter of this route.
const EXPORTS = [
  { format: 'csv', label: 'CSV', file: 'indicators.csv', needs: ROUTE },
  { format: 'text', label: 'Text', file: 'indicators.txt', needs: ROUTE },
  { format: 'stix', label: 'STIX', file: 'indicators.json', needs: 'GET /taxii2' },
] as const;

export default function Feed(): ReactNode {
  const query: Query<typeof ROUTE> = {
    type: [useChoice('type', INDICATOR_TYPES) ?? []].flat(),
    malware: useParam('malware')[0],
    group: useParam('group')[0],
    include_expired: Boolean(useParam('expired')[0]),
  };
  const indicators = usePages(ROUTE, { query: { ...query, limit: 50 } }, ({ data }) => data.items);
  const exports = EXPORTS.map(({ format, label, file, needs }) => (
    <Button
      key={format}
      icon={Download}
      needs={needs}
      onClick={() => download(ROUTE, { query: { ...query, format } }, file)}
    >
      {label}
    </Button>
  ));

  return (
    <Page title="Indicators" tabs={INDICATOR_TABS} actions={exports}>
      <div className="row">
        <SearchFilter name="malware" label="Malware family" />
        <SearchFilter name="group" label="Group or actor" />
        <SelectFilter name="type" label="Type" choices={INDICATOR_TYPES} />
        <ToggleFilter name="expired" label="With expired" />
      </div>
      <Card flush>
        <Listed
          pages={indicators}
          empty={
            <NoMatch what="indicator">
              Addresses, URLs and domains expire when no source sees them again.
            </NoMatch>
          }
        >
          {(items) => <IndicatorList indicators={items} editable />}
        </Listed>
      </Card>
    </Page>
  );
}
