import { bareName, nameWords, type Tool } from '../model/tool.js';
import { words } from '../text/patterns.js';
import { plainText } from '../text/plain-text.js';
import { quote } from '../text/quote.js';
import { sentencesOf } from '../text/sentences.js';
import { builtInNamed } from './built-ins.js';
import type { Abilities, Capability } from './capability.js';
import { PARAMETER_SIGNS, parametersIn } from './parameters.js';
import { DESCRIBED_ACTS, type Sign, SIGNS } from './signs.js';

const READING: Capability[] = ['reads_private_data', 'reads_secrets', 'takes_untrusted_content'];

/** `get_command_history`, `list_deleted_files` and `slack_get_replies` only look. */
const ONLY_LOOKS =
  /^(?:get|list|search|describe|check|show|find|validate|explain|estimate|is)s?\b|^(?!https? )\w+ get (?!and |url)\w/;
const DENIAL = words("not|never|cannot|without|doesn't|no");
const SANDBOX = words('sandbox(?:ed)?|isolated');

const CONFINED =
  /\b(?:only|restricted|limited|confined)\b.{0,30}\b(?:allowed|configured|project|workspace|sandbox|vault) (?:director|folder|root|path)|\bwithin (?:the )?allowed\b/i;

/** What one call removes is a single small thing inside an application. */
const SMALL_THING = words(
  'comments?|notes?|labels?|tags?|drafts?|reactions?|entit(?:y|ies)|observations?|relations?|bookmarks?',
  'tasks?|todos?|reminders?|items?|cards?|events?|links?|filters?|tabs?|sessions?|cache|memory|nodes?|rows?',
);

/** After the opening, a sentence tells of the tool itself only if it starts like this. */
const OF_ITSELF =
  /^(?:(?:it|this (?:tool|function)) (?:can |will |also )*|can (?:also )?|also |use (?:this|it)(?: tool)? to )(?=[a-z])|^(?=(?:runs|executes|sends|writes|deletes|returns|fetches|downloads|uploads|reads)\b)/i;

/** Too common to show alone that a tool destroys, but enough to bear out its server's hint. */
const REMOVAL = words('remov\\w+|resets?|clean ?up|clears?|uninstalls?|drains?|overwrites?');

const HINT = 'its destructiveHint';

const MAX_CLAIMS = 4;

/** The sentences in which a tool says what it does. The others speak of limits and of other tools. */
function claimsOf({ description = '' }: Tool): string[] {
  const [opening, ...rest] = sentencesOf(plainText(description.slice(0, 1000)));
  const own = rest.filter((sentence) => OF_ITSELF.test(sentence));
  return opening ? [opening, ...own].slice(0, MAX_CLAIMS) : [];
}

function isDescribed(sign: Sign, claim: string, isOpening: boolean): boolean {
  const text = (isOpening ? claim : claim.replace(OF_ITSELF, '')).toLowerCase();
  const match = DESCRIBED_ACTS.get(sign)?.exec(text);
  if (!match || sign.unless?.test(text)) return false;
  return isOpening ? !DENIAL.test(text.slice(0, match.index)) : match.index === 0;
}

function evidenceFor(sign: Sign, name: string, claims: string[]): string | undefined {
  const isNamed = sign.name?.test(name) || sign.act?.every((part) => part.test(name));
  const onlyLooks = ONLY_LOOKS.test(name) && !READING.includes(sign.capability);
  if (isNamed && !onlyLooks && !sign.unless?.test(name)) return 'its name';
  // Against a name that only looks, the description counts where it begins with the act.
  const claim = claims.find((each, at) => isDescribed(sign, each, at === 0 && !onlyLooks));
  return claim && `its description, ${quote(claim)}`;
}

type Finding = [Capability, evidence: string];

function inSchema(tool: Tool, said: string): Finding[] {
  const parameters = parametersIn(tool);
  const context = { said, parameters, isOpenWorld: tool.annotations?.openWorldHint === true };
  return PARAMETER_SIGNS.flatMap(([capabilities, shows]) => {
    const parameter = parameters.find((one) => one.isFree && shows(one, context));
    if (!parameter) return [];
    return capabilities.map((each): Finding => [each, `its parameter ${quote(parameter.name)}`]);
  });
}

/** A server's hints can add a capability. They never take one away, as a server may lie. */
function inHints({ annotations = {} }: Tool): Finding[] {
  const { destructiveHint, readOnlyHint, openWorldHint } = annotations;
  const hints: [boolean, Finding][] = [
    [destructiveHint === true && readOnlyHint !== true, ['destroys', HINT]],
    [openWorldHint === true, ['takes_untrusted_content', 'its openWorldHint']],
  ];
  return hints.filter(([isGiven]) => isGiven).map(([, finding]) => finding);
}

export function classify(tool: Tool, framework?: string): Abilities {
  const name = nameWords(plainText(bareName(tool.name)));
  const claims = claimsOf(tool);
  const said = `${name} ${claims[0]?.toLowerCase() ?? ''}`;
  const builtIn = builtInNamed(bareName(tool.name), framework);
  const findings = [
    ...(builtIn?.can ?? []).map((each): Finding => [
      each,
      'its name, which is that of a known built-in',
    ]),
    ...SIGNS.flatMap((sign): Finding[] => {
      const evidence = evidenceFor(sign, builtIn ? '' : name, claims);
      return evidence ? [[sign.capability, evidence]] : [];
    }),
    ...inSchema(tool, said),
    ...inHints(tool),
  ];
  const can: Abilities['can'] = new Map();
  for (const [capability, evidence] of findings)
    if (!can.has(capability)) can.set(capability, evidence);
  const secrets = can.get('reads_secrets');
  if (secrets) can.set('reads_private_data', can.get('reads_private_data') ?? secrets);
  return {
    can,
    isSandboxed: builtIn?.isSandboxed ?? (SANDBOX.test(said) && !DENIAL.test(said)),
    isConfined: CONFINED.test(tool.description?.slice(0, 2000) ?? ''),
    isSmallScale: SMALL_THING.test(name) && !/\b(?:all|bulk|database|files?)\b/.test(name),
    isOnlyHinted: can.get('destroys') === HINT && !REMOVAL.test(said),
  };
}
