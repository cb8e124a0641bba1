// Whether data is dangerous depends on where in the string it lands.
import { bits, type Hazard } from './hazards.js';
import {
  evidenceOf,
  type Facts,
  isCallers,
  isGuessed,
  isKnownSource,
  type Taint,
  traitsOf,
} from './taint.js';
import { HOLE, textOf, type Value } from './value.js';

const STATEMENT =
  /^[\s(]*(select\s[^]*\bfrom\b|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|replace\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(drop|create|alter|truncate)\s+(table|database|user|index|schema|role)\b|with\s+\w+\s+as\s*\()/i;
const CLAUSE =
  /\b(select|insert|update|delete|where|values|order by|from|like|call|exec|match|set|grant|pragma)\b/i;

export const isSqlStatement = (text: string): boolean => STATEMENT.test(text);
export const hasSqlClause = (text: string): boolean => CLAUSE.test(text);

const TAG =
  /<\/?(html|head|body|title|div|span|p|a|b|i|u|h[1-6]|ul|ol|li|table|tr|td|th|img|br|form|input|button|script|style|pre|code|strong|em|label|option|textarea|iframe|section|article|font)[\s>/]/i;

export const isHtml = (text: string): boolean => TAG.test(text);

function isBetweenQuotes(before: string): boolean {
  return (
    (/['"][^'"\s=]*$/.test(before) && (before.match(/['"]/g)?.length ?? 0) % 2 === 1) ||
    /[=(,\s]['"]%?$/.test(before)
  );
}

/** After a host and a slash, or after a base from elsewhere, the rest cannot change the host. */
function hasFixedHost(before: string): boolean {
  if (before.startsWith(HOLE)) return true;
  return (
    /^([a-z]+:)?\/\/[^/?#]+[/?#]/i.test(before) || /^(\/[^/\\]|[\w.-]+[/?#]|[?#])/.test(before)
  );
}

const NAMED_AS_INPUT = /user|input|untrusted|upload|client|payload|request|param/i;

type Test = (taint: Taint, text: string) => boolean;

const isBuilt: Test = (_, text) => text.replaceAll(HOLE, '').trim() !== '';
const isNamedAsInput = (taint: Taint): boolean =>
  isCallers(taint) && (taint.origin === 'local' || NAMED_AS_INPUT.test(taint.key));
const never: Test = () => false;

/** When data whose source is not in sight is still worth a finding. */
const SUSPECT: Record<Hazard, Test> = {
  sql: (taint, text) =>
    isBuilt(taint, text)
      ? isCallers(taint) || /([=<>(,]|like|limit)\s*['"]?%?$/i.test(taint.before)
      : isNamedAsInput(taint),
  nosql: (taint, text) => isBuilt(taint, text) && isCallers(taint),
  command: (taint, text) => isCallers(taint) || (isBuilt(taint, text) && taint.before !== ''),
  code: (taint) => isCallers(taint) || !taint.key.startsWith('this.'),
  template: (taint, text) => isBuilt(taint, text) || isNamedAsInput(taint),
  xss: (taint, text) => isCallers(taint) || isHtml(text),
  path(taint) {
    // Whoever gives a whole path is meant to choose the file. A name under a folder is not.
    if (taint.before === '') return taint.origin === 'parameter' && isNamedAsInput(taint);
    return isCallers(taint) && (/[/\\]/.test(taint.before) || taint.before === HOLE);
  },
  include: (taint, text) => isCallers(taint) && isBuilt(taint, text),
  ldap: isBuilt,
  xpath: isBuilt,
  xxe: () => true,
  deserialize: () => true,
  header: (taint) => isNamedAsInput(taint) && taint.origin === 'parameter',
  log: (taint) => taint.origin === 'parameter' && /input|untrusted/i.test(taint.key),
  redirect: isCallers,
  ssrf: (taint) => taint.origin === 'parameter',
  prompt: isNamedAsInput,
  assign: isCallers,
  regex: isNamedAsInput,
  format: isCallers,
  reflection: isNamedAsInput,
  session: never,
};

/** A server that is called is trusted with what is shown or fetched, but not with the machine. */
const REMOTE_HAZARDS = bits('path', 'command', 'code', 'sql', 'deserialize');

/** Parts of some data that are safe for a kind of sink, whatever the whole is. */
const HARMLESS_PARTS: [key: RegExp, hazards: number][] = [
  // A URL parser, and a web server in the `Host` header, let no slash or bracket into a host.
  [
    /#(url|uri|urlparse|urlsplit|parse_url)[.#](get_?)?host(_?name)?(#\w+)*$|\.HTTP_HOST/i,
    bits('path', 'include', 'xss'),
  ],
  // Browsers send these with their angle brackets and double quotes encoded.
  [/(REQUEST_URI|QUERY_STRING)(?!.*#decoded)/, bits('xss')],
  // Base64 has no bracket, quote or space.
  [/#((urlsafe_)?b64encode|base64_encode|btoa)(#decode)?$/, bits('xss')],
  // The server names an upload's temporary file.
  [
    /[.#](tempfile|tmp_name|tempFilePath|temporary_file_path)\b|^(?!.*\.(body|query|json)\b).*\.files?(\.\d+)?\.(path|filepath|destination)$|^req(\.[\w.]*Request)?\.files?(\.\d+)?\.filename$/,
    bits('path', 'include'),
  ],
  // The address that was called is the server's own.
  [
    /^(req|request)(\.[\w.]*Request)?\.(url|nextUrl|originalUrl)(#URL|\.origin)*$/,
    bits('ssrf', 'redirect'),
  ],
  // A caller who is asked for the system's prompt is meant to write it.
  [/\.(system_?(prompt|message)?|instructions)$/i, bits('prompt')],
];

export function isHarmless(hazard: Hazard, taint: Taint, traits: number): boolean {
  if (HARMLESS_PARTS.some(([part, hazards]) => hazards & bits(hazard) && part.test(taint.key)))
    return true;
  if (traits & bits(hazard)) return true;
  if (taint.origin === 'remote' && !(bits(hazard) & REMOTE_HAZARDS)) return true;
  if (taint.origin === 'remote' && hazard === 'path' && taint.before === '') return true;
  if (hazard === 'path' && traits & bits('relative') && taint.before !== '') return true;
  if (hazard === 'sql' || hazard === 'xpath') {
    return (traits & bits('quoted')) !== 0 && isBetweenQuotes(taint.before);
  }
  if (hazard === 'ssrf' || hazard === 'redirect') return hasFixedHost(taint.before);
  return taint.origin === 'archive' && hazard !== 'path';
}

/** Whether a reply is made of the data. What an unknown function gave is as likely an object. */
export function isSentAsText({ text, taints }: Value): boolean {
  return text === undefined ? !taints.some(({ assumed }) => assumed) : text !== '';
}

const strengthOf = (taint: Taint): number =>
  Math.max(evidenceOf(taint) - (isGuessed(taint) ? 0.5 : 0), 0);

/** The strongest evidence that `value` is dangerous in a sink of this kind, with all its traits. */
export function dangerIn(
  hazard: Hazard,
  value: Value,
  facts: Facts,
  needsSource = false,
): Taint | undefined {
  const text = textOf(value);
  let worst: Taint | undefined;
  for (const one of value.taints) {
    const taint = { ...one, safe: traitsOf(one, facts) };
    if (strengthOf(taint) <= (worst ? strengthOf(worst) : 0)) continue;
    if (isHarmless(hazard, taint, taint.safe)) continue;
    if (isKnownSource(taint) || (!needsSource && SUSPECT[hazard](taint, text))) worst = taint;
  }
  return worst;
}
