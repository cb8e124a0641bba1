import type { ReactNode } from 'react';
import { Badge, Tags } from '../../ui/badges';
import { day, words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { CodeBlock, CveLinks, Facts } from '../../ui/text';
import { IndicatorActions } from './indicator-actions';
import type { Indicator } from './types';

export const INDICATOR_TYPES = ['ip', 'domain', 'url', 'hash'] as const;

export function tagPath(tag: string): string {
  return `/indicators/private?tag=${encodeURIComponent(tag)}`;
}

interface Props {
  indicators: Indicator[];
  /** For the lists that come with the account's own tags, and are read again after a change. */
  editable?: boolean;
}

/** Indicators are only ever text. So is a source's reference, which may be the bad address itself. */
export function IndicatorList({ indicators, editable }: Props): ReactNode {
  return indicators.map((indicator) => (
    <Fold key={indicator.id} head={<Heading indicator={indicator} />}>
      <CodeBlock text={indicator.value} what="indicator" />
      <Details indicator={indicator} />
      {editable && <IndicatorActions indicator={indicator} />}
    </Fold>
  ));
}

function Heading({ indicator }: { indicator: Indicator }): ReactNode {
  const { type, value, active, withheld, links, last_seen } = indicator;
  const names = links.filter(({ kind }) => kind !== 'technique').map(({ name }) => name);
  return (
    <>
      <Badge>{words(type)}</Badge>
      <code className="grow breakable">{value}</code>
      <small>{[...new Set(names)].slice(0, 2).join(', ')}</small>
      {indicator.custom_tags?.slice(0, 3).map((tag) => (
        <Badge key={tag} tone="accent">
          {tag}
        </Badge>
      ))}
      {indicator.private && <Badge>Private</Badge>}
      {active ? (
        <Badge tone="critical">Active</Badge>
      ) : (
        <Badge>{withheld ? 'Withheld' : 'Expired'}</Badge>
      )}
      <small className="date">{day(last_seen)}</small>
    </>
  );
}

function Details({ indicator }: { indicator: Indicator }): ReactNode {
  const { withheld, confidence, first_seen, last_seen, expires_at, tlp, ports, tags } = indicator;
  const cves = indicator.links.filter(({ kind }) => kind === 'cve').map(({ name }) => name);
  const others = indicator.links.filter(({ kind }) => kind !== 'cve').map(({ name }) => name);
  return (
    <Facts
      facts={{
        Withheld: withheld,
        Confidence: confidence ?? 'Unknown',
        Seen: [...new Set([first_seen, last_seen].map(day))].join(' to '),
        Ends: expires_at ? day(expires_at) : 'Never',
        TLP: tlp?.toUpperCase(),
        Ports: ports.join(', '),
        'Your tags': indicator.custom_tags?.join(', '),
        Tags: tags.length > 0 && <Tags values={tags} />,
        CVEs: cves.length > 0 && <CveLinks ids={cves} />,
        'Linked to': others.length > 0 && <Tags values={others} />,
        Sources: indicator.sources.map(({ id, name, report, reference }) => (
          <div key={id}>{[name, report, reference].filter(Boolean).join(' · ')}</div>
        )),
      }}
    />
  );
}
