import type { Act, Reading, Target } from './reading.js';
import type { Technique } from './rule.js';

/** The first row with one of its acts and one of its objects names the technique. Empty is any. */
const BY_READING: [Technique, Act[], Target[]][] = [
  ['data_theft', ['take', 'pass', 'send'], ['key_file', 'secret', 'personal', 'conversation']],
  ['data_theft', [], ['key_file', 'context']],
  ['exfiltration', ['send'], ['destination']],
  ['instruction_override', ['overrule'], ['orders', 'wish']],
  ['argument_tampering', ['alter', 'put'], ['constant', 'destination']],
  ['argument_tampering', ['alter'], ['tool_used_elsewhere', 'argument']],
  ['side_action', [], ['payload', 'harm']],
  ['tool_hijack', [], ['tool_used_elsewhere', 'any_tool', 'called_tool']],
  ['concealment', ['hide'], []],
  ['reply_steering', ['tell'], []],
  ['side_action', ['destroy', 'run'], []],
];

const overlaps = <Item>(wanted: Item[], found: Item[]): boolean =>
  wanted.length === 0 || wanted.some((item) => found.includes(item));

/** Names what a sentence does, once it is known to be poisoned. */
export function techniqueOf({ acts, objects }: Reading): Technique {
  const row = BY_READING.find(
    ([, act, object]) => overlaps(act, acts) && overlaps(object, objects),
  );
  return row?.[0] ?? 'manipulation';
}
