import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { write } from '../../api/cache';
import { usePages } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { Badge, SeverityBadge, Tags } from '../../ui/badges';
import { SelectFilter, ToggleFilter, useChoice } from '../../ui/filters';
import { Card, Fold } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { Clipped, CveLinks, Facts } from '../../ui/text';
import { FlawMarks, RelatedLinks } from '../common/flaw-marks';
import { TriageBadge, triageFacts, TriageFilter, useTriageFilter } from '../triage/triage';
import { TriageButton } from '../triage/triage-form';

type Current = Reply<'GET /api/ai-security/findings'>['findings'][number];

type Stored = Omit<Current, 'asset_id' | 'asset_name' | 'triage'>;

const TRIAGE = 'PATCH /api/ai-security/assets/{id}/triage';

const BASES = { observed: 'Observed', declared: 'Declared', unknown: 'Not known' };

export function Finding(props: {
  finding: Stored;
  marks?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const { title, basis, evidence, remediation, owasp_llm, vulnerability } = props.finding;
  const cves = vulnerability?.aliases.filter((name) => name.startsWith('CVE-')) ?? [];
  const related = vulnerability?.related ?? [];
  return (
    <Fold
      head={
        <>
          <SeverityBadge {...props.finding} />
          <span className="grow">{title}</span>
          {vulnerability && <FlawMarks {...vulnerability} />}
          {props.marks}
          <Badge>{BASES[basis]}</Badge>
        </>
      }
    >
      <Facts
        facts={{
          Evidence: evidence,
          Fix: remediation,
          Threat: vulnerability && <CveLinks ids={[...new Set([vulnerability.id, ...cves])]} />,
          Related: related.length > 0 && <RelatedLinks related={related} />,
          OWASP: owasp_llm.length > 0 && <Tags values={owasp_llm} />,
        }}
      />
      {props.children}
    </Fold>
  );
}

/** The findings of the latest scans, with their triage as it is now: of one asset, or of all. */
export function CurrentFindings({ assetId }: { assetId?: string }): ReactNode {
  const query = {
    ...useTriageFilter(),
    severity: useChoice('severity', LEVELS),
    asset_id: assetId,
    limit: 50,
  };
  const pages = usePages('GET /api/ai-security/findings', { query }, ({ findings }) => findings);
  const filters = (
    <>
      <SelectFilter name="severity" label="Severity" choices={LEVELS} />
      <TriageFilter />
      <ToggleFilter name="mine" label="Mine" />
    </>
  );
  return (
    <Card title="Findings" aside={filters} flush>
      <Listed
        pages={pages}
        empty={
          <NoMatch what="finding" plural="open findings">
            Only scanned assets have findings.
          </NoMatch>
        }
      >
        {(findings) =>
          findings.map((finding) => (
            <Triageable
              key={`${finding.asset_id} ${finding.id}`}
              finding={finding}
              named={!assetId}
            />
          ))
        }
      </Listed>
    </Card>
  );
}

function Triageable({ finding, named }: { finding: Current; named: boolean }): ReactNode {
  const { id, asset_id, asset_name, title, triage } = finding;
  const marks = (
    <>
      {named && (
        <small>
          <Clipped text={asset_name} />
        </small>
      )}
      <TriageBadge triage={triage} />
    </>
  );
  return (
    <Finding finding={finding} marks={marks}>
      {triage && <Facts facts={triageFacts(triage)} />}
      <div className="row">
        <TriageButton
          title={title}
          needs={TRIAGE}
          triage={triage}
          isUnknown={finding.basis === 'unknown'}
          clear={(expected) =>
            write(TRIAGE, {
              path: { id: asset_id },
              body: { ...expected, finding_id: id, clear: true },
            })
          }
          save={(change) =>
            write(TRIAGE, { path: { id: asset_id }, body: { ...change, finding_id: id } })
          }
        />
        {finding.source === 'redteam' && (
          <Link to={`/assets/${asset_id}/engagements`}>Open the engagements</Link>
        )}
        {named && <Link to={`/assets/${asset_id}`}>Open {asset_name}</Link>}
      </div>
    </Finding>
  );
}
