import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card } from '../../ui/page';
import { Empty } from '../../ui/states';
import { ExposureList } from '../exposure/exposure-list';
import { UploadButton } from '../lockfiles/upload-forms';
import { ComponentTable } from './component-table';
import type { Asset } from './types';

const NONE = (
  <Empty title="It has no components">
    Until you upload a lockfile or an SBOM, no flaw can be matched to this asset.
  </Empty>
);

export function AssetUpgrades({ asset }: { asset: Asset }): ReactNode {
  const { asset_id, components } = asset;
  const aside = (
    <>
      <Link to="/exposure">All exposure</Link>
      <UploadButton asset={asset} />
    </>
  );
  return (
    <Card title="Upgrades" aside={aside} flush>
      {components.length === 0 ? (
        NONE
      ) : (
        <ExposureList query={{ group: 'upgrade', asset_id, limit: 5 }} />
      )}
    </Card>
  );
}

export function AssetComponents({ asset }: { asset: Asset }): ReactNode {
  const { components } = asset;
  return (
    <Card title="Components" aside={<UploadButton asset={asset} />} flush>
      {components.length === 0 ? NONE : <ComponentTable components={components} most={50} />}
    </Card>
  );
}
