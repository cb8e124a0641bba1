import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Stat, Stats } from '../../ui/figures';
import { Card } from '../../ui/page';
import { CveLinks, Facts } from '../../ui/text';
import { CoverageNotice, gapsIn } from '../exposure/coverage';
import { NothingOpen } from '../exposure/exposure-list';
import { UpgradeEntry } from '../exposure/upgrade-entry';
import type { Ciso } from './summary';

/** The account's own part of the executive report, which there is from PRO. */
export function Actions({ report: { actions, exposure } }: { report: Ciso }): ReactNode {
  if (!exposure) return null;
  const { coverage, open_flaws, exploited, malware } = exposure;
  const { opened, resolved } = exposure.last_30_days;
  const isKnown = coverage.assets > coverage.assets_without_components;
  const links = (ids: string[]): ReactNode => ids.length > 0 && <CveLinks ids={ids} most={5} />;
  return (
    <>
      <Card title="What to do first" aside={<Link to="/exposure">All exposure</Link>} flush>
        <CoverageNotice coverage={coverage} />
        {actions.map((upgrade) => (
          <UpgradeEntry key={`${upgrade.ecosystem} ${upgrade.name}`} upgrade={upgrade} />
        ))}
        {actions.length === 0 && <NothingOpen isSure={gapsIn(coverage).length === 0} />}
      </Card>
      {(isKnown || resolved.count > 0) && (
        <Stats>
          <Stat label="Open flaws" note="In your assets">
            {isKnown ? open_flaws : 'Unknown'}
          </Stat>
          <Stat label="Exploited" note={isKnown && `and ${malware} malware`}>
            {isKnown ? exploited : 'Unknown'}
          </Stat>
          <Stat label="Opened" note="In 30 days, and still open">
            {opened.count}
          </Stat>
          <Stat label="Resolved" note="In 30 days">
            {resolved.count}
          </Stat>
        </Stats>
      )}
      {opened.count + resolved.count > 0 && (
        <Card title="The most urgent changes of the last 30 days">
          <Facts
            facts={{ Opened: links(opened.most_urgent), Resolved: links(resolved.most_urgent) }}
          />
        </Card>
      )}
    </>
  );
}
