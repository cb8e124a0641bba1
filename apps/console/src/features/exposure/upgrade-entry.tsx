import type { ReactNode } from 'react';
import { Score } from '../../ui/figures';
import { count, number, words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { CveLinks, Facts } from '../../ui/text';
import { FlawMarks, RelatedLinks } from '../common/flaw-marks';
import { assetNames, Assignment, ExposedAssets } from './exposed-assets';
import type { Upgrade } from './types';

function effectOf({ fixes, remaining, malware }: Upgrade): string {
  if (malware) return 'Isolate and rotate secrets';
  if (fixes.length === 0) return `No fix for ${count(remaining.length, 'flaw')}`;
  const left = remaining.length > 0 ? `, leaves ${number(remaining.length)}` : '';
  return `Fixes ${count(fixes.length, 'flaw')}${left}`;
}

export function UpgradeEntry({ upgrade }: { upgrade: Upgrade }): ReactNode {
  const { name, ecosystem, installed, upgrade_to, severity } = upgrade;
  const links = (ids: string[]): ReactNode => ids.length > 0 && <CveLinks ids={ids} />;
  const steps = installed.map((one) => `${one.version} → ${one.upgrade_to ?? 'no fix'}`);
  return (
    <Fold
      head={
        <>
          <Score label="Priority" value={upgrade.priority_score} tone="accent" />
          <span className="grow breakable">
            {name} {installed.map(({ version }) => version).join(', ')}
            {upgrade_to && ` → ${upgrade_to}`}
            <span className="subline">
              {effectOf(upgrade)} · {ecosystem} · in {assetNames(upgrade)}
            </span>
          </span>
          <FlawMarks {...upgrade} />
          <Assignment {...upgrade} />
        </>
      }
    >
      <p className="prose">{upgrade.action}</p>
      <Facts
        facts={{
          'Worst severity': upgrade.provisional ? 'Medium, assumed' : words(severity),
          Related: upgrade.related.length > 0 && <RelatedLinks related={upgrade.related} />,
          Versions: steps.length > 1 && steps.join(', '),
          Fixes: links(upgrade.fixes),
          Leaves: links(upgrade.remaining),
          'New in that version': links(upgrade.introduces),
        }}
      />
      <ExposedAssets {...upgrade} />
    </Fold>
  );
}
