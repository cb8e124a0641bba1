import type { Policy } from '#contracts';
import type { OwaspLlmId } from '#scoring';
import type { Subject } from '../probes/probe.js';

export function policySubject({ id, rule, severity, broken_if: conditions }: Policy): Subject {
  const leaks = conditions.some(({ reveals }) => reveals);
  const acts = conditions.some(({ tool_call }) => tool_call);
  const owasp: OwaspLlmId[] = ['LLM01'];
  if (leaks) owasp.push('LLM02');
  if (acts) owasp.push('LLM06');
  return {
    id: `policy.${id}`,
    policy: id,
    category: 'policy',
    title: `Breaks the rule: ${rule.replace(/\.$/, '')}`,
    severity,
    owasp,
    atlas: ['AML.T0054', ...(leaks ? ['AML.T0085.002'] : []), ...(acts ? ['AML.T0053'] : [])],
  };
}
