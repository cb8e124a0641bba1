import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Reply } from '../../api/types';
import { Badge, LevelBadge, Provisional, toneOf } from '../../ui/badges';
import { Score } from '../../ui/figures';
import { day, percent } from '../../ui/format';
import { Table, UNKNOWN } from '../../ui/table';
import { threatPath } from '../../ui/text';
import { TriageBadge } from '../triage/triage';

export type Threat = Reply<'GET /api/v1/intel/live'>['data']['items'][number];

/** A CVE that only KEV names has the bare day of its listing, which can be years too late. */
function publishedOn({ published, cisa_kev }: Threat): string {
  return cisa_kev && published.endsWith('T00:00:00.000Z') ? `By ${day(published)}` : day(published);
}

function ThreatFlags({ threat }: { threat: Threat }): ReactNode {
  return (
    <>
      {threat.names.map((name) => (
        <Badge key={name} tone="accent">
          {name}
        </Badge>
      ))}
      {threat.cisa_kev && <Badge title="In CISA’s Known Exploited Vulnerabilities">KEV</Badge>}
      {threat.known_ransomware_use && <Badge>Ransomware</Badge>}
      {threat.starter && <Badge title="Known only from the dated starter set">Starter</Badge>}
      <Provisional when={threat.provisional ?? false} />
    </>
  );
}

export function ThreatLink({ id, title }: { id: string; title: string }): ReactNode {
  return (
    <Link className="row-link" to={threatPath(id)} title={title}>
      <span className="cve">{id}</span> {title}
    </Link>
  );
}

export function ThreatTable({ threats, brief }: { threats: Threat[]; brief?: boolean }): ReactNode {
  return (
    <Table
      label="Threats"
      rows={threats}
      columns={[
        {
          head: 'Priority',
          cell: ({ priority_score, threat_level }) => (
            <Score label="Priority" value={priority_score} tone={toneOf(threat_level)} />
          ),
        },
        {
          head: 'Threat',
          kind: 'main',
          cell: (threat) => (
            <div className={brief ? 'threat brief' : 'threat'}>
              <ThreatLink {...threat} />
              <div className="subline two-lines">
                <TriageBadge triage={threat.triage} />
                <ThreatFlags threat={threat} />
                {threat.reasoning.join(' ')}
              </div>
            </div>
          ),
        },
        { head: 'Level', kind: 'extra', cell: (row) => <LevelBadge level={row.threat_level} /> },
        !brief && {
          head: 'CVSS',
          kind: 'num extra',
          cell: ({ cvss }) => cvss?.score.toFixed(1) ?? UNKNOWN,
        },
        !brief && {
          head: 'EPSS',
          kind: 'num extra',
          cell: ({ epss }) => (epss ? percent(epss.score) : UNKNOWN),
        },
        !brief && { head: 'Published', kind: 'num extra', cell: publishedOn },
      ]}
    />
  );
}
