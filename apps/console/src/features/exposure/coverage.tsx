import type { ReactNode } from 'react';
import { count } from '../../ui/format';
import { Notice } from '../../ui/states';
import type { ExposurePage } from './types';

type Coverage = ExposurePage['coverage'];

export function gapsIn(coverage: Coverage): string[] {
  const { assets, assets_without_components, assets_pending, unchecked_components } = coverage;
  return [
    assets === 0 && 'You have no assets.',
    assets_without_components > 0 &&
      `${count(assets_without_components, 'asset has', 'assets have')} no components.`,
    assets_pending > 0 &&
      `${count(assets_pending, 'asset is', 'assets are')} not yet matched against the newest advisories.`,
    unchecked_components > 0 &&
      `${count(unchecked_components, 'component', 'components')} could not be checked in full. An asset’s page says why, under “Not checked”.`,
  ].filter((gap) => gap !== false);
}

export function CoverageNotice(props: { coverage: Coverage; stale_feeds?: string[] }): ReactNode {
  const gaps = gapsIn(props.coverage);
  if (props.stale_feeds?.includes('osv')) gaps.push('The advisories are out of date.');
  if (gaps.length === 0) return null;
  return (
    <Notice tone="medium">
      <strong>Not everything was checked, so there may be more.</strong> {gaps.join(' ')}
    </Notice>
  );
}
