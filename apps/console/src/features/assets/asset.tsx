import { ScanLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import { useOpenResult } from '../../navigation/open-result';
import { Button } from '../../ui/button';
import { DeleteButton } from '../../ui/delete-button';
import { DialogButton } from '../../ui/dialog';
import { useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { SaveWarnings } from '../lockfiles/warnings';
import { EngageButton } from '../red-team/engage-form';
import { EngagementList } from '../red-team/engagement-list';
import { AssetPolicies } from '../red-team/policies';
import { AssetComponents, AssetUpgrades } from './asset-components';
import { AssetDetails } from './asset-details';
import { AssetForm } from './asset-form';
import { AssetTools } from './asset-tools';
import { LatestScan } from './latest-scan';
import { ScanHistory } from './scan-history';
import type { Asset } from './types';

/** Whether it answers prompts, and so can be red-teamed. */
const hasModel = ({ type }: Asset): boolean => type !== 'service' && type !== 'mcp';

export default function AssetPage(): ReactNode {
  const { id = '', tab } = useParams();
  const asset = useRead('GET /api/ai-security/assets/{id}', { path: { id } });
  const { data } = asset;
  const [earlierScan] = useParam('scan');
  const path = `/assets/${encodeURIComponent(id)}`;
  const tabs = [
    { to: path, label: 'Findings' },
    { to: `${path}/components`, label: 'Components' },
    { to: `${path}/scans`, label: 'Scans' },
    ...(data?.type === 'service' ? [] : [{ to: `${path}/tools`, label: 'Tools' }]),
    ...(data && !hasModel(data)
      ? []
      : [
          { to: `${path}/policies`, label: 'Policies' },
          { to: `${path}/engagements`, label: 'Engagements' },
        ]),
    { to: `${path}/details`, label: 'Details' },
  ];

  function part(loaded: Asset): ReactNode {
    if (tab === 'scans') return <ScanHistory id={id} />;
    if (tab === 'policies') return <AssetPolicies asset={loaded} />;
    if (tab === 'engagements') return <EngagementList assetId={id} />;
    if (tab === 'components') return <AssetComponents asset={loaded} />;
    if (tab === 'tools') return <AssetTools asset={loaded} />;
    if (tab === 'details') return <AssetDetails asset={loaded} />;
    return (
      <>
        {!earlierScan && <AssetUpgrades asset={loaded} />}
        <LatestScan asset={loaded} />
      </>
    );
  }

  return (
    <Page
      title={data?.name ?? 'Asset'}
      about={data && [words(data.type), data.provider, data.env].filter(Boolean).join(' · ')}
      parent={{ to: '/assets', label: 'Assets' }}
      actions={data && <Actions asset={data} />}
      tabs={data && tabs}
    >
      <SaveWarnings assetId={id} />
      <Loaded query={asset} framed>
        {part}
      </Loaded>
    </Page>
  );
}

function Actions({ asset }: { asset: Asset }): ReactNode {
  const openResult = useOpenResult();
  const path = { id: asset.asset_id };
  async function scan(): Promise<void> {
    await write('POST /api/ai-security/assets/{id}/scan', { path });
    await openResult(`/assets/${path.id}`);
  }
  return (
    <>
      <DeleteButton
        route="DELETE /api/ai-security/assets/{id}"
        path={path}
        name={asset.name}
        consequence="Its scans, its stored credentials and its engagements with their transcripts are deleted with it."
        leaveTo="/assets"
      />
      <DialogButton
        needs="PATCH /api/ai-security/assets/{id}"
        title="Edit asset"
        dialog={(close) => <AssetForm asset={asset} onDone={close} />}
      >
        Edit
      </DialogButton>
      {hasModel(asset) && <EngageButton assetId={asset.asset_id} />}
      <Button
        look="primary"
        icon={ScanLine}
        needs="POST /api/ai-security/assets/{id}/scan"
        onClick={scan}
      >
        Scan now
      </Button>
    </>
  );
}
