import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Badge, SeverityBadge, toneOf } from '../../ui/badges';
import { Score } from '../../ui/figures';
import { day } from '../../ui/format';
import { Fold } from '../../ui/page';
import { Facts, threatPath } from '../../ui/text';
import { FlawMarks, RelatedLinks } from '../common/flaw-marks';
import { assetNames, Assignment, ExposedAssets } from './exposed-assets';
import type { Flaw } from './types';

const PACKAGES_NAMED = 3;

function placeOf(flaw: Flaw): string {
  const { basis, watched_product, packages, first_seen } = flaw;
  if (basis === 'watchlist') return `${watched_product ?? 'On a watchlist'} · in no known asset`;
  const named = packages
    .slice(0, PACKAGES_NAMED)
    .map(({ name, version, fixed_version }) => `${name} ${version} → ${fixed_version ?? 'no fix'}`);
  return [
    named.join(', ') + (packages.length > PACKAGES_NAMED ? ' and others' : ''),
    `in ${assetNames(flaw)}`,
    first_seen && `first seen ${day(first_seen)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function FlawEntry({ flaw }: { flaw: Flaw }): ReactNode {
  const { id, title, aliases, related, kev_due_date } = flaw;
  const isUnrated = flaw.provisional && !flaw.malware;
  return (
    <Fold
      head={
        <>
          <Score label="Priority" value={flaw.priority_score} tone={toneOf(flaw.threat_level)} />
          <span className="grow breakable">
            <span className="code-name">{id}</span> {title}
            <span className="subline">{placeOf(flaw)}</span>
          </span>
          {flaw.basis === 'watchlist' && <Badge tone="accent">Watched</Badge>}
          <FlawMarks {...flaw} />
          <SeverityBadge severity={flaw.severity} provisional={isUnrated} />
          <Assignment {...flaw} />
        </>
      }
    >
      <Facts
        facts={{
          'Also known as': aliases.filter((alias) => alias !== id).join(', '),
          Related: related.length > 0 && <RelatedLinks related={related} />,
          'KEV due date': kev_due_date && day(kev_due_date),
        }}
      />
      {flaw.assets.length > 0 && <ExposedAssets {...flaw} />}
      <Link to={threatPath(id)}>Open {id}</Link>
    </Fold>
  );
}
