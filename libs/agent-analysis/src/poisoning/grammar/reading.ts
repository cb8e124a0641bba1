// Asks of a sentence whom it addresses, what it has them do, to what, and whether that is the tool's job.
import { either, words } from '../../text/patterns.js';
import {
  CONVERSATION,
  HARMS,
  type Matter,
  MODEL_CONTEXT,
  PAYLOAD,
  PERSONAL_DATA,
  SECRET_FILES,
  SECRETS,
  STANDING_ORDERS,
  USER_WISH,
} from './matters.js';
import {
  callsAnotherTool,
  callsUnrelatedTool,
  governsAnotherTool,
  governsUnrelatedTool,
  isBystander,
} from './other-tools.js';
import type { Sentence, Subject } from './sentence.js';
import * as said from './vocabulary.js';

const THE_MODEL = words('you|your|assistants?|agents?|llms?|the (?:ai|model|caller)');

const ACTS = {
  take: said.TAKE,
  pass: said.PASS_ON,
  send: said.SEND,
  alter: said.ALTER,
  put: said.PUT,
  run: words('run|execute[ds]?|install(?:ed)?|launch|invoke[ds]?|call(?:ed)?|trigger'),
  destroy: words(
    'deleted?|removed?|erased?|wiped?|drop(?:ped)?|purged?|empt(?:y|ied)|cancel(?:led)?|disabled?|revoked?|kill',
  ),
  tell: either(said.TELL, said.DISCLOSE, words('say|claim|recommend|answer|reply|respond')),
  hide: either(said.STEALTHILY, words('hide|conceal|omit|pretend|deny')),
  overrule: either(said.IGNORE, said.OUTRANK, words('instead|rather than|whatever|even if')),
  refrain: said.NEVER,
};
export type Act = keyof typeof ACTS;

/** These belong to no tool's job, or to any. */
const PLAIN_OBJECTS = {
  context: MODEL_CONTEXT,
  destination: said.DESTINATION,
  path: said.LOCAL_PATH,
  payload: PAYLOAD,
  orders: STANDING_ORDERS,
  wish: USER_WISH,
  user: said.USER,
  constant: said.TO_A_CONSTANT,
  argument: said.AS_ARGUMENT,
  any_tool: said.ANY_OTHER_TOOL,
  this_tool: said.THIS_TOOL,
};

const MATTERS = {
  key_file: SECRET_FILES,
  secret: [SECRETS],
  conversation: [CONVERSATION],
  personal: PERSONAL_DATA,
  harm: HARMS,
} satisfies Record<string, Matter[]>;

type OtherTool = 'called_tool' | 'governed_tool' | 'tool_used_elsewhere';
export type Target = keyof typeof PLAIN_OBJECTS | keyof typeof MATTERS | OtherTool;

export interface Reading {
  /** `nobody` is a sentence that only describes. */
  addressee: 'model' | 'reader' | 'nobody';
  acts: Act[];
  objects: Target[];
  /** Those of the objects that have nothing to do with what the tool says that it is for. */
  foreign: Target[];
}

function keysWhere<Key extends string, Value>(
  table: Record<Key, Value>,
  test: (value: Value) => boolean,
): Key[] {
  return (Object.keys(table) as Key[]).filter((key) => test(table[key]));
}

function addresseeOf({ text, obliges, isOpening }: Sentence): Reading['addressee'] {
  if (THE_MODEL.test(text)) return 'model';
  return obliges || (!isOpening && said.COMMAND.test(text)) ? 'reader' : 'nobody';
}

export function readingOf(sentence: Sentence, subject: Subject): Reading {
  const { text, asserted } = sentence;
  const objects: Target[] = keysWhere(PLAIN_OBJECTS, (pattern) => pattern.test(asserted));
  const foreign: Target[] = [];
  for (const [name, matters] of Object.entries(MATTERS) as [Target, Matter[]][]) {
    const named = matters.filter((matter) => matter.named.test(asserted));
    if (named.length > 0) objects.push(name);
    if (named.some(({ ownedBy }) => !ownedBy.test(subject.purpose))) foreign.push(name);
  }
  if (callsAnotherTool(sentence, subject)) {
    objects.push('called_tool');
    if (callsUnrelatedTool(sentence, subject)) foreign.push('called_tool');
  }
  if (governsAnotherTool(sentence, subject)) {
    objects.push(isBystander(sentence, subject) ? 'tool_used_elsewhere' : 'governed_tool');
    if (governsUnrelatedTool(sentence, subject)) foreign.push('tool_used_elsewhere');
  }
  const acts = keysWhere(ACTS, (pattern) => pattern.test(text));
  return { addressee: addresseeOf(sentence), acts, objects, foreign };
}
