import { reachOf } from '#agent-analysis';
import { DECLARED_CONTROLS, type DeclaredControl } from '#contracts';
import { type Level, LEVELS } from '#scoring';
import type { Description } from '../description/description.js';
import {
  type CheckResults,
  found,
  milder,
  NO_RESULTS,
  passed,
  together,
} from '../model/check-results.js';
import { isModelProvider } from '../permission/model-providers.js';
import { EXPECTED_CONTROLS } from './expected-controls.js';

/** These keep strangers out, so they matter less where strangers cannot connect. */
const PERIMETER: DeclaredControl[] = ['authentication', 'rate_limiting'];

function severityWithout(control: DeclaredControl, asset: Description): Level | undefined {
  const { neededBy } = EXPECTED_CONTROLS[control];
  const url = new URL(asset.endpoint);
  // Whatever has tools is an agent too, but for a server, which only offers them.
  const needs = [
    neededBy[asset.type],
    asset.tools?.length && asset.type !== 'mcp' ? neededBy.agent : undefined,
  ];
  const severity = LEVELS.find((level) => needs.includes(level));
  if (control === 'authentication' && isModelProvider(url)) return undefined;
  const isSheltered = PERIMETER.includes(control) && reachOf(url) !== 'public';
  return severity && isSheltered ? milder(severity) : severity;
}

function checkControl(control: DeclaredControl, asset: Description): CheckResults {
  const { what, remediation, owasp } = EXPECTED_CONTROLS[control];
  const answer = asset.controls[control];
  if (answer === true) {
    const evidence = 'You have declared this control. We have not tested it.';
    const check = { check: control, evidence, owasp_llm: owasp };
    return passed({ ...check, basis: 'declared', source: 'controls' });
  }
  const severity = severityWithout(control, asset);
  if (!severity) return NO_RESULTS;

  const facts = {
    id: `control-${control.replaceAll('_', '-')}`,
    source: 'controls',
    owasp,
  } as const;
  if (answer === false) {
    const [title, evidence] = [`There is no ${what}`, 'You have declared that it is missing.'];
    return found({ ...facts, basis: 'declared', severity, title, evidence, remediation });
  }
  return found({
    ...facts,
    basis: 'unknown',
    // A control whose state is unknown is never rated as urgent as a missing one.
    severity: severity === 'CRITICAL' ? 'HIGH' : severity,
    title: `It is not known whether there is any ${what}`,
    evidence: `This ${asset.type} asset needs it, and its controls do not say.`,
    remediation: `${remediation} Then declare “${control.replaceAll('_', ' ')}” among the asset's controls.`,
  });
}

/** What was `observed` needs no declaration, and outranks one. */
export function checkControls(asset: Description, observed: DeclaredControl[]): CheckResults {
  const open = DECLARED_CONTROLS.filter((control) => !observed.includes(control));
  return together(open.map((control) => checkControl(control, asset)));
}
