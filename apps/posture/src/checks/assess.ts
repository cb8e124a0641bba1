import type { Analysis } from '#agent-analysis';
import type { AssetFinding } from '#contracts';
import { type SecurityScore, securityScore, stageOf, worstFirst } from '#scoring';
import type { Description } from '../description/description.js';
import { type CheckResults, notRun, together, NO_RESULTS } from '../model/check-results.js';
import type { Probe } from '../model/probe-result.js';
import type { Asset } from '../store/asset.entity.js';
import type { EngagementResult } from '../store/engagement-result.entity.js';
import { type Closed, countsInScore } from '../store/triage-decisions.js';
import { checkAgent, checkListing } from './agent.js';
import { unknownComponents } from './components.js';
import { checkControls } from './controls.js';
import { checkEndpoint } from './endpoint.js';
import { authenticationSeen, checkProbe } from './probe-answers.js';
import { checkEngagements } from './red-team.js';

/** What has been learnt about an asset beyond its description. */
export interface Observations {
  probe: Probe | null;
  whyNotProbed?: string;
  listing?: Asset['listing'];
  matches: CheckResults | null;
  engagements: EngagementResult[];
}

export const NOTHING_OBSERVED: Observations = { probe: null, matches: null, engagements: [] };

export interface Appraisal extends CheckResults {
  closed: Closed;
  score: SecurityScore;
}

const GIVE_COMPONENTS = 'Give the asset its components: a lockfile, an SBOM or a list.';

/** Its components are all that is checked of a service, so without them nothing is known. */
const NO_COMPONENTS = unknownComponents('none', 'This service has no components.', GIVE_COMPONENTS);

const NOT_SCANNED = unknownComponents(
  'not_scanned',
  'This service has components, and no scan has rated them.',
  'Scan it, which takes the PRO tier. The CISO report names its most urgent flaws.',
);

function withoutMatches({ type, components }: Description): CheckResults {
  const hasAny = components.length > 0;
  if (type === 'service') return hasAny ? NOT_SCANNED : NO_COMPONENTS;
  return notRun('components', hasAny ? 'No scan has rated them.' : GIVE_COMPONENTS);
}

function byUrgency(a: AssetFinding, b: AssetFinding): number {
  const isUnknown = (finding: AssetFinding): number => Number(finding.basis === 'unknown');
  const priority = (finding: AssetFinding): number => finding.vulnerability?.priority_score ?? 0;
  return (
    isUnknown(a) - isUnknown(b) || worstFirst(a.severity, b.severity) || priority(b) - priority(a)
  );
}

/** Every check of an asset. It does no I/O. */
export function runChecks(
  asset: Description,
  agent: Analysis,
  { probe, whyNotProbed, listing, matches, engagements }: Observations,
): CheckResults {
  const ofEndpoint = (): CheckResults[] => [
    checkEndpoint(asset),
    probe
      ? checkProbe(asset, probe)
      : notRun('probe', whyNotProbed ?? 'Only a scan that is asked for probes the endpoint.'),
  ];
  const isAi = asset.type !== 'service';
  const results = together([
    ...(asset.endpoint ? ofEndpoint() : []),
    isAi
      ? checkControls(asset, probe && authenticationSeen(probe) ? ['authentication'] : [])
      : NO_RESULTS,
    isAi || asset.tools || asset.systemPrompt ? checkAgent(asset, agent) : NO_RESULTS,
    asset.type === 'mcp' ? checkListing(listing) : NO_RESULTS,
    matches ?? withoutMatches(asset),
    (isAi && asset.type !== 'mcp') || engagements.length > 0
      ? checkEngagements(engagements)
      : NO_RESULTS,
  ]);
  return { ...results, findings: results.findings.toSorted(byUrgency) };
}

export function appraise(
  { env }: Description,
  results: CheckResults,
  { scanned, closed = new Map() }: { scanned: boolean; closed?: Closed },
): Appraisal {
  const counted = results.findings.filter((finding) => countsInScore(finding, closed));
  return { ...results, closed, score: securityScore(counted, { stage: stageOf(env), scanned }) };
}

export function scoreColumns(
  rating: SecurityScore,
): Pick<Asset, 'score' | 'riskLevel' | 'provisional' | 'deductions'> {
  const { score, level, provisional, deductions } = rating;
  return { score, riskLevel: level, provisional, deductions };
}
