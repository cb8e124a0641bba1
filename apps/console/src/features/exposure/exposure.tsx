import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { download } from '../../api/download';
import { EXPOSURE_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { Card, Page } from '../../ui/page';
import { ExposureList } from './exposure-list';
import { EXPOSURE } from './types';

const DOWNLOADS = [
  { format: 'csv', label: 'CSV', name: 'exposure.csv' },
  { format: 'vex', label: 'VEX', name: 'exposure.cdx.json' },
] as const;

export default function Exposure(): ReactNode {
  const group = useMatch('/exposure/flaws') ? 'flaw' : 'upgrade';
  const downloads = DOWNLOADS.map(({ format, label, name }) => (
    <Button
      key={format}
      icon={Download}
      needs={EXPOSURE}
      onClick={() => download(EXPOSURE, { query: { format } }, name)}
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
      <Card flush>
        <ExposureList query={{ group, limit: 50 }} />
      </Card>
    </Page>
  );
}
