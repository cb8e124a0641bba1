import { CircleCheck, CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import type { Query } from '../../api/types';
import { count } from '../../ui/format';
import { Empty, Listed } from '../../ui/states';
import { FirstLockfileForm } from '../lockfiles/upload-forms';
import { CoverageNotice, gapsIn } from './coverage';
import { FlawEntry } from './flaw-entry';
import { EXPOSURE, type ExposurePage } from './types';
import { UpgradeEntry } from './upgrade-entry';

/** The open flaws or their upgrades, with what was not checked. It fills a flush card. */
export function ExposureList({ query }: { query: Query<typeof EXPOSURE> }): ReactNode {
  // The pages stay whole, since each also carries the coverage.
  const pages = usePages(EXPOSURE, { query }, ({ data }) => [data], {
    poll: ([first]) => Boolean(first?.coverage.assets_pending) && 10_000,
  });
  return (
    <Listed pages={pages} empty={null}>
      {([first, ...rest]) =>
        first && <Entries {...first} items={[first, ...rest].flatMap(({ items }) => items)} />
      }
    </Listed>
  );
}

function Entries({ items, coverage, stale_feeds, open_flaws }: ExposurePage): ReactNode {
  const hasAssets = coverage.assets > 0;
  const hasWatched = items.some((item) => 'basis' in item && item.basis === 'watchlist');
  return (
    <>
      {hasAssets ? (
        <CoverageNotice coverage={coverage} stale_feeds={stale_feeds} />
      ) : (
        <div className="list-note">
          <FirstLockfileForm />
        </div>
      )}
      {open_flaws > 0 && (
        <p className="list-note muted">
          {count(open_flaws, 'open flaw')}
          {hasWatched && ' in your assets, listed with those of watched products'}, the most urgent
          first.
        </p>
      )}
      {items.map((item) =>
        'action' in item ? (
          <UpgradeEntry key={`${item.ecosystem} ${item.name}`} upgrade={item} />
        ) : (
          <FlawEntry key={item.id} flaw={item} />
        ),
      )}
      {hasAssets && items.length === 0 && <NothingOpen isSure={gapsIn(coverage).length === 0} />}
    </>
  );
}

export function NothingOpen({ isSure }: { isSure: boolean }): ReactNode {
  return isSure ? (
    <Empty icon={CircleCheck} title="No open flaws in components">
      Every component was checked against the advisories that are loaded.
    </Empty>
  ) : (
    <Empty icon={CircleHelp} title="Exposure is not known">
      No open flaw was found, but not everything was checked.
    </Empty>
  );
}
