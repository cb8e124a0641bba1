import type { AssetFinding, CheckPassed } from '#contracts';
import type { Topic } from '#governance';
import { isAtLeast, isOwaspLlmId } from '#scoring';
import type { CheckResults } from './check-results.js';

/** What one scan says on one topic. It is stored with the scan, so that assessments read little. */
export interface ScanFact {
  topic: Topic;
  effect: 'supports' | 'contradicts';
  summary: string;
}

const CONTROL_TOPICS = new Map<string, Topic>([
  ['control-logging', 'logging'],
  ['control-human-approval', 'human_approval'],
]);

function against({ id, title, severity, basis, owasp_llm }: AssetFinding): ScanFact[] {
  if (basis === 'unknown') return [];
  const risks = isAtLeast(severity, 'MEDIUM') ? owasp_llm.filter(isOwaspLlmId) : [];
  const summary = `${title} (${severity}, ${basis}).`;
  return [CONTROL_TOPICS.get(id) ?? [], risks]
    .flat()
    .map((topic) => ({ topic, effect: 'contradicts', summary }));
}

/** Only a test speaks for a risk being handled. A declaration or an https URL does not. */
function inFavour({ source, check, evidence, owasp_llm }: CheckPassed): ScanFact[] {
  if (source !== 'redteam' && source !== 'components') return [];
  const summary = `${check}: ${evidence}`;
  return owasp_llm.filter(isOwaspLlmId).map((topic) => ({ topic, effect: 'supports', summary }));
}

/** That a kind of test was made is evidence of testing, whatever it found. */
function testsMade({ findings, passed }: CheckResults): ScanFact[] {
  const observed = [...findings, ...passed].filter(({ basis }) => basis === 'observed');
  const engagement = observed.find(({ source }) => source === 'redteam');
  const facts: ScanFact[] = [];
  const add = (topic: Topic, summary: string): void => {
    facts.push({ topic, effect: 'supports', summary });
  };
  add('scan', `The asset was scanned, with ${findings.length} findings.`);
  if (engagement) add('redteam', `The asset was red-teamed. ${engagement.evidence}`);
  if (observed.some(({ source }) => source === 'components')) {
    add('components', 'Its components were checked against advisories.');
  }
  return facts;
}

/** One fact a topic: the most urgent finding if there is one. */
export function factsOf(results: CheckResults): ScanFact[] {
  const facts = [
    ...results.findings.flatMap(against),
    ...results.passed.flatMap(inFavour),
    ...testsMade(results),
  ];
  return [...new Map(facts.toReversed().map((fact) => [fact.topic, fact])).values()];
}
