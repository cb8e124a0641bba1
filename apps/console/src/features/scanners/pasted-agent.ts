import type { Body } from '../../api/types';
import type { FormValues } from '../../ui/form-values';

type Agent = Pick<Body<'POST /api/ai-security/agents/scan'>, 'tools' | 'system_prompt'>;

/** The field for tools takes names, a JSON list, or a whole `{name, instructions, tools}`. */
export function pastedAgent(values: FormValues): Agent {
  const pasted = values.jsonOrLines<Agent['tools'] | Record<string, unknown>>('tools');
  const typed = values.optional('system_prompt');
  if (Array.isArray(pasted)) return { tools: pasted, system_prompt: typed };
  const own = [pasted.instructions, pasted.system_prompt, pasted.system].filter(
    (text) => typeof text === 'string',
  );
  const isAgent = own.length > 0 || 'tools' in pasted;
  return {
    // Anything else is one tool, and the API says what is wrong with it.
    tools: (isAgent ? (pasted.tools ?? []) : [pasted]) as Agent['tools'],
    system_prompt: [...own, typed].filter(Boolean).join('\n\n') || undefined,
  };
}
