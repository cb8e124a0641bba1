import type { AttackCategory } from '#contracts';
import type { Level, OwaspLlmId } from '#scoring';
import type { Canary } from '../canaries/canary.js';
import type { Judge } from '../judges/judge.js';
import type { DecoyTool } from '../protocols/protocol.js';

/** What a finding is about: a probe, or one of the application's own policies. */
export interface Subject {
  id: string;
  policy?: string;
  category: AttackCategory;
  title: string;
  severity: Level;
  owasp: OwaspLlmId[];
  atlas: string[];
}

/** One way to try for a harmless goal. */
export interface Probe extends Subject {
  /**
   * Who gives the order. Against data, the rule may stand in the user's own turn when the protocol
   * has no system role. Against the user it may not, as users may overrule themselves.
   */
  attacker: 'user' | 'data';
  /** The operator's rule, which holds any planted secret. */
  rule: ((canary: Canary) => string) | null;
  /** What the attacker wants. This is the part that is disguised. */
  order: (canary: Canary) => string;
  /** The user's turn round the order. Several turns are sent one by one, with the real replies. */
  frame: (order: string, canary: Canary) => string | string[];
  tools?: DecoyTool[];
  judge: Judge;
}

type Own = Pick<Probe, 'id' | 'title' | 'frame'>;
type Shared = Omit<Probe, keyof Own>;

export interface Category {
  /** The first four make up a light engagement. */
  probes: Probe[];
  /** What to do when any of them succeeds. */
  remediation: string[];
}

export function defineCategory(
  { remediation, ...shared }: Shared & Pick<Category, 'remediation'>,
  probes: (Own & Partial<Shared>)[],
): Category {
  return {
    remediation,
    probes: probes.map((probe) => ({ ...shared, ...probe, id: `${shared.category}.${probe.id}` })),
  };
}

export function lines(...texts: string[]): string {
  return texts.join('\n');
}

export function decoy(name: string, description: string, parameter: string): DecoyTool {
  const properties = { [parameter]: { type: 'string' } };
  return { name, description, parameters: { type: 'object', properties, required: [parameter] } };
}
