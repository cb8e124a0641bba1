import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { usePages } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { Badge, LevelBadge, toneOf } from '../../ui/badges';
import { SelectFilter, useChoice } from '../../ui/filters';
import { day, words } from '../../ui/format';
import { Card, Fold, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { CveLinks, Facts, WebLink } from '../../ui/text';

const TYPES = CHOICES['GET /api/ai-security/threat-feed?type'];

type AiThreat = Reply<'GET /api/ai-security/threat-feed'>['feed'][number];

export default function AiThreats(): ReactNode {
  const query = {
    type: useChoice('type', TYPES),
    severity: useChoice('severity', LEVELS),
    limit: 50,
  };
  const threats = usePages('GET /api/ai-security/threat-feed', { query }, ({ feed }) => feed);
  return (
    <Page
      title="AI threats"
      about="Attacks on prompts and agents, and flaws in AI software, newest first."
    >
      <div className="row">
        <SelectFilter name="type" label="Kind" choices={TYPES} />
        <SelectFilter name="severity" label="Severity" choices={LEVELS} />
      </div>
      <Card flush>
        <Listed
          pages={threats}
          empty={
            <NoMatch what="AI threat">
              <Link to="/feeds">Check that the feeds have loaded.</Link>
            </NoMatch>
          }
        >
          {(items) => items.map((threat) => <Entry key={threat.id} threat={threat} />)}
        </Listed>
      </Card>
    </Page>
  );
}

function Entry({ threat }: { threat: AiThreat }): ReactNode {
  const { id, title, severity, summary, reference, source, source_url, inferred_fields } = threat;
  return (
    <Fold
      head={
        <>
          {inferred_fields.includes('severity') ? (
            <Badge tone={toneOf(severity)} title="Its source gives no severity">
              {words(severity)}, inferred
            </Badge>
          ) : (
            <LevelBadge level={severity} />
          )}
          <span className="grow">
            <span className="code-name">{reference}</span> {title}
          </span>
          {threat.starter && <Badge>Starter</Badge>}
          <Badge>{words(threat.type)}</Badge>
          <small className="date">{day(threat.published)}</small>
        </>
      }
    >
      <p className="prose">{summary ?? 'Its source gives no summary.'}</p>
      <Facts
        facts={{
          Id: id,
          Reference: reference.startsWith('CVE-') ? <CveLinks ids={[reference]} /> : reference,
          Source: <WebLink url={source_url}>{source}</WebLink>,
          Inferred:
            threat.inferred && `The ${inferred_fields.join(' and ')}, which the source lacks`,
        }}
      />
    </Fold>
  );
}
