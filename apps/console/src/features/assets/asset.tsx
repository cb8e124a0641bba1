import { ScanLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import { Button } from '../../ui/button';
import { DeleteButton } from '../../ui/delete-button';
import { DialogButton } from '../../ui/dialog';
import { words } from '../../ui/format';
import { Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { EngageButton } from '../red-team/engage-form';
import { EngagementList } from '../red-team/engagement-list';
import { AssetDetails } from './asset-details';
import { AssetForm } from './asset-form';
import { LatestScan } from './latest-scan';
import { ScanHistory } from './scan-history';
import type { Asset } from './types';

export default function AssetPage(): ReactNode {
  const { id = '', tab } = useParams();
  const asset = useRead('GET /api/ai-security/assets/{id}', { path: { id } });
  const { data } = asset;
  const path = `/assets/${encodeURIComponent(id)}`;
  const tabs = [
    { to: path, label: 'Findings' },
    { to: `${path}/scans`, label: 'Scans' },
    { to: `${path}/engagements`, label: 'Engagements' },
    { to: `${path}/details`, label: 'Details' },
  ];

  function part(loaded: Asset): ReactNode {
    if (tab === 'scans') return <ScanHistory id={id} />;
    if (tab === 'engagements') return <EngagementList assetId={id} />;
    return tab === 'details' ? <AssetDetails asset={loaded} /> : <LatestScan asset={loaded} />;
  }

  return (
    <Page
      title={data?.name ?? 'Asset'}
      about={data && [words(data.type), data.provider, data.env].join(' · ')}
      parent={{ to: '/assets', label: 'Assets' }}
      actions={data && <Actions asset={data} />}
      tabs={data && tabs}
    >
      <Loaded query={asset} framed>
        {part}
      </Loaded>
    </Page>
  );
}

function Actions({ asset }: { asset: Asset }): ReactNode {
  const navigate = useNavigate();
  const path = { id: asset.asset_id };
  async function scan(): Promise<void> {
    await write('POST /api/ai-security/assets/{id}/scan', { path });
    await navigate(`/assets/${path.id}`);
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
      <EngageButton assetId={asset.asset_id} />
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
