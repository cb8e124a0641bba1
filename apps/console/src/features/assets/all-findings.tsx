import type { ReactNode } from 'react';
import { ASSET_TABS } from '../../navigation/navigation';
import { Page } from '../../ui/page';
import { CurrentFindings } from './finding';

export default function AllFindings(): ReactNode {
  return (
    <Page title="Assets" tabs={ASSET_TABS}>
      <CurrentFindings />
    </Page>
  );
}
