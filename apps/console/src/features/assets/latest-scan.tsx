import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Badge, Provisional, toneOf } from '../../ui/badges';
import { Stat, Stats } from '../../ui/figures';
import { useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import { Bullets } from '../../ui/text';
import { Ago } from '../../ui/time';
import { ChecksNotRun } from '../scanners/checks-not-run';
import { CurrentFindings, Finding } from './finding';
import type { Asset } from './types';

type Scan = Reply<'GET /api/ai-security/assets/{id}/scans/{scanId}'>;

const TRIGGERS: Record<Scan['trigger'], string> = {
  request: 'On request',
  engagement: 'After an engagement',
  schedule: 'On schedule',
  components: 'After its components changed',
  advisories: 'After advisories changed',
};

/** Or an earlier one, where the address names it. */
export function LatestScan({ asset }: { asset: Asset }): ReactNode {
  const id = asset.asset_id;
  const [chosen] = useParam('scan');
  const scans = useRead('GET /api/ai-security/assets/{id}/scans', {
    path: { id },
    query: { limit: 1 },
  });
  const latest = scans.data?.scans[0]?.scan_id;
  const scanId = chosen ?? latest;
  if (scanId) {
    return (
      <>
        {latest && scanId !== latest && (
          <Notice>
            This is an earlier scan. <Link to={`/assets/${id}`}>See the latest</Link>
          </Notice>
        )}
        <ScanResult asset={asset} scanId={scanId} isLatest={scanId === latest} />
      </>
    );
  }
  return (
    <Split side={<Deductions score={asset.security_score} deductions={asset.score_deductions} />}>
      <Card>
        <Loaded query={scans}>
          {() => <Empty title="Not scanned yet">Until it is, its score is provisional.</Empty>}
        </Loaded>
      </Card>
    </Split>
  );
}

function ScanResult(props: { asset: Asset; scanId: string; isLatest: boolean }): ReactNode {
  const { asset, scanId, isLatest } = props;
  const path = { id: asset.asset_id, scanId };
  const stored = useRead('GET /api/ai-security/assets/{id}/scans/{scanId}', { path });
  // Triage changes an asset's score, and leaves its stored scans as they were.
  const { security_score: score, risk_level, provisional, score_deductions } = asset;
  const now = isLatest && { score, risk_level, provisional, score_deductions };
  return (
    <Loaded query={stored} framed>
      {(scan) => (
        <>
          <Totals scan={{ ...scan, ...now }} />
          <Split side={<Checks scan={{ ...scan, ...now }} />}>
            {isLatest ? (
              <CurrentFindings assetId={asset.asset_id} />
            ) : (
              <Card title="Findings" flush>
                {scan.findings.length === 0 && <Empty title="The checks that ran found nothing" />}
                {scan.findings.map((finding) => (
                  <Finding key={finding.id} finding={finding} />
                ))}
              </Card>
            )}
          </Split>
        </>
      )}
    </Loaded>
  );
}

function Totals({ scan }: { scan: Scan }): ReactNode {
  return (
    <Stats>
      <Stat label="Security score" note="Of 100. High is good">
        {scan.score}
        <Badge tone={toneOf(scan.risk_level)}>{words(scan.risk_level)} risk</Badge>
        <Provisional when={scan.provisional} />
      </Stat>
      <Stat label="Critical findings" note="When it was scanned">
        {scan.finding_counts.CRITICAL}
      </Stat>
      <Stat label="High findings" note="When it was scanned">
        {scan.finding_counts.HIGH}
      </Stat>
      <Stat label="Scanned" note={TRIGGERS[scan.trigger]}>
        <Ago time={scan.scanned_at} />
      </Stat>
    </Stats>
  );
}

function Checks({ scan }: { scan: Scan }): ReactNode {
  const passed = scan.checks_passed.map(({ check, evidence }) => `${words(check)}: ${evidence}`);
  // As findings they come last, which is pages away where there are many.
  const unchecked = scan.findings
    .filter(({ source, basis }) => source === 'components' && basis === 'unknown')
    .map(({ evidence }) => ({ check: 'components', reason: evidence }));
  return (
    <>
      <Deductions score={scan.score} deductions={scan.score_deductions} />
      <ChecksNotRun checks={[...unchecked, ...scan.checks_not_run]} />
      {passed.length > 0 && (
        <Card title="Passed">
          <Bullets items={passed} />
        </Card>
      )}
    </>
  );
}

const DEDUCTIONS_SHOWN = 8;

function Deductions(props: { score: number; deductions: Scan['score_deductions'] }): ReactNode {
  const rest = props.deductions.slice(DEDUCTIONS_SHOWN);
  const restPoints = rest.reduce((sum, { points }) => sum + points, 0);
  const rows = [
    ...props.deductions.slice(0, DEDUCTIONS_SHOWN),
    ...(rest.length > 0 ? [{ reason: `${rest.length} more`, points: restPoints }] : []),
  ];
  return (
    <Card title={`Why it scores ${props.score}`}>
      {rows.length === 0 && <p className="muted">Nothing was deducted.</p>}
      <ul className="ledger">
        {rows.map(({ reason, points }, index) => (
          <li key={index}>
            <span>{reason}</span>
            <span className="num">−{Number(points.toFixed(1))}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
