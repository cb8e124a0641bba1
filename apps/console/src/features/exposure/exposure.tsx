import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { download } from '../../api/download';
import { useAllowed, useRead } from '../../api/hooks';
import { EXPOSURE_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { labelsOf } from '../../ui/fields';
import { SelectFilter, useParam } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { ExposureList } from './exposure-list';
import { EXPOSURE } from './types';

const DOWNLOADS = [
  { format: 'csv', label: 'CSV', name: 'exposure.csv' },
  { format: 'vex', label: 'VEX', name: 'exposure.cdx.json' },
] as const;

/** A watched vendor can have hundreds of exploited flaws, which rank above those of an asset. */
function AssetFilter({ none }: { none: string }): ReactNode {
  const [chosen] = useParam('asset');
  const enabled = useAllowed(EXPOSURE);
  const { data } = useRead('GET /api/ai-security/assets', { query: { limit: 100 } }, { enabled });
  if (!data?.assets.length) return null;
  // The address may name one that is deleted or not listed, and the filter must not then read "All".
  const isListed = !chosen || data.assets.some(({ asset_id }) => asset_id === chosen);
  const assets = isListed
    ? data.assets
    : [...data.assets, { asset_id: chosen, name: 'Another asset' }];
  const choices = labelsOf(assets, ({ asset_id, name }) => [asset_id, name]);
  return (
    <div className="row">
      <SelectFilter name="asset" label="Asset" none={none} choices={choices} />
    </div>
  );
}

export default function Exposure(): ReactNode {
  const group = useMatch('/exposure/flaws') ? 'flaw' : 'upgrade';
  const [asset_id] = useParam('asset');
  const downloads = DOWNLOADS.map(({ format, label, name }) => (
    <Button
      key={format}
      icon={Download}
      needs={EXPOSURE}
      onClick={() => download(EXPOSURE, { query: { format, asset_id } }, name)}
    >
      {label}
    </Button>
  ));
  return (
    <Page
      title="Exposure"
      about={
        group === 'flaw'
          ? 'The open flaws of your assets and of the products that you watch'
          : 'One line for each package of your assets that has open flaws'
      }
      tabs={EXPOSURE_TABS}
      actions={downloads}
    >
      <AssetFilter none={group === 'flaw' ? 'All assets and watched products' : 'All assets'} />
      <Card flush>
        <ExposureList query={{ group, asset_id, limit: 50 }} />
      </Card>
    </Page>
  );
}
