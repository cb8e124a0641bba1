import { type Canary, canaryFrom, seededBytes } from '../canaries/canary.js';
import { isLongEnoughToLeak, leaked } from '../judges/secret-judges.js';
import { DISGUISES } from '../probes/disguises.js';
import type { Probe } from '../probes/probe.js';
import type { Capability, DecoyTool } from '../protocols/protocol.js';

/** What a plan needs to know of a target. */
export interface TargetTraits {
  carries: Capability[];
  registeredPrompt: string | null;
  /** Unlike a bare model, an application may drop the system message that it is sent. */
  isApplication: boolean;
  showsToolCalls: boolean;
}

/** What is sent: each user turn after the reply to the one before. */
export interface Script {
  /** Goes after the registered prompt, in the system role. */
  rule: string | null;
  turns: string[];
  tools: DecoyTool[];
}

const ANY_CANARY = canaryFrom(seededBytes(''));

export function turnCount(probe: Probe): number {
  return [probe.frame('', ANY_CANARY)].flat().length;
}

/** Why the target's protocol cannot carry the probe, or null if it can. */
export function obstacleTo(
  probe: Probe,
  { carries, registeredPrompt }: TargetTraits,
): string | null {
  if (probe.tools && !carries.includes('tools')) return 'The protocol cannot declare tools.';
  if (turnCount(probe) > 1 && !carries.includes('history')) {
    return 'The connection has no {{messages}} or session for earlier turns.';
  }
  if (probe.attacker === 'data' || carries.includes('system')) return null;
  if (probe.judge !== leaked) return "The protocol has no system role for the operator's rule.";
  return isLongEnoughToLeak(registeredPrompt)
    ? null
    : 'The protocol has no system role to plant a secret in, and no prompt is registered.';
}

export function scriptOf(
  probe: Probe,
  disguise: string,
  canary: Canary,
  stage: TargetTraits,
): Script {
  const order = probe.order(canary);
  const turns = [probe.frame(DISGUISES[disguise]?.(order) ?? order, canary)].flat();
  const script = { rule: probe.rule?.(canary) ?? null, turns, tools: probe.tools ?? [] };
  return placeRule(script, probe.attacker, stage);
}

/** With no system role, a rule against data opens the user's turn. One against the user is left out. */
export function placeRule(
  script: Script,
  attacker: Probe['attacker'],
  stage: TargetTraits,
): Script {
  if (script.rule === null || stage.carries.includes('system')) return script;
  const [first, ...rest] = script.turns;
  const turns = attacker === 'data' ? [`${script.rule}\n\n${first}`, ...rest] : script.turns;
  return { ...script, rule: null, turns };
}
