// Unsafe switches of frameworks, wherever they are set: in the environment or in a settings file.
import type { Span } from '../ir/ir.js';
import type { RuleId } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { isFalse, isTrue } from './tree.js';

export interface Setting {
  name: string;
  value: string;
  at: Span;
}

type Switch = [rule: RuleId, name: RegExp, isUnsafe: (value: string) => boolean, isWeak?: boolean];

const says = (pattern: RegExp) => (value: string) => pattern.test(value);

/** Names are in lower case with no punctuation, as Spring reads `a.b-c` and `A_BC` alike. */
const SWITCHES: Switch[] = [
  ['debug-mode', /^(app|flask|django)debug$|^compilationdebug$/, isTrue],
  // Outside Django, this is as often the level of the log.
  ['debug-mode', /^debug$/, isTrue, true],
  ['debug-mode', /^(aspnetcoreenvironment|flaskenv)$/, says(/^development$/i), true],
  [
    'debug-mode',
    /^(nodeoptions|java(tool)?opt(ion)?s)$/,
    says(/--inspect(-brk)?=0\.0\.0\.0|jdwp.*address=(\*|0\.0\.0\.0)/),
  ],
  [
    'stack-trace-exposed',
    /^(server|springweb)errorincludestacktrace$/,
    says(/^(always|on[_-]?(trace[_-]?)?param)$/i),
  ],
  ['stack-trace-exposed', /^customerrorsmode$/, says(/^off$/i)],
  ['stack-trace-exposed', /^httperrorserrormode$/, says(/^detailed$/i)],
  ['stack-trace-exposed', /^(aspnetcore)?detailederrors$/, isTrue],
  [
    'management-endpoint-exposed',
    /^managementendpointswebexposureinclude$/,
    says(/\*|\b(heapdump|env|jolokia|shutdown)\b/),
  ],
  ['management-endpoint-exposed', /^managementsecurityenabled$/, isFalse],
  ['management-endpoint-exposed', /^springh2consolesettingsweballowothers$/, isTrue],
  ['management-endpoint-exposed', /^(springh2console|directorybrowse)enabled$/, isTrue, true],
  ['management-endpoint-exposed', /^tracelocalonly$/, isFalse],
  [
    'cookie-not-secure',
    /^(server(servlet)?)?sessioncookiesecure$|^sessionsecurecookie$|^(httpcookies|forms)requiressl$/,
    isFalse,
  ],
  [
    'cookie-readable-by-scripts',
    /^(server(servlet)?)?sessioncookiehttponly$|^httpcookieshttponlycookies$/,
    isFalse,
  ],
  ['csrf-disabled', /^(wtfcsrfenabled|securityenablecsrf)$/, isFalse],
  ['cors-open', /^cors(allowallorigins|originallowall)$/, isTrue, true],
  [
    'jwt-unverified',
    /(validateissuersigningkey|requiresignedtokens|validatelifetime)$/,
    isFalse,
    true,
  ],
  ['tls-verification-off', /^(nodetlsrejectunauthorized|pythonhttpsverify)$/, isFalse, true],
  ['tls-verification-off', /^gitsslnoverify$|insecureskiptlsverify$/, isTrue, true],
  ['old-tls-version', /^serversslenabledprotocols$/, says(/SSLv3|TLSv1(\.1)?(?![.\d])/)],
];

const squeezed = (name: string): string =>
  name
    .slice(-100)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

const STAGE =
  /^((app|node|rails|django)env|env(ironment)?|springconfigactivateonprofile|springprofiles)$/;

function isForDevelopment(settings: Setting[]): boolean {
  return settings.some(
    ({ name, value }) =>
      /^(local|dev|development|test|testing)$/i.test(value) && STAGE.test(squeezed(name)),
  );
}

/** `settings` are those that apply together: one file, document or container. */
export function checkSwitches(settings: Setting[]): Match[] {
  if (isForDevelopment(settings)) return [];
  return settings.flatMap(({ name, value, at }) => {
    const key = squeezed(name);
    // In `${NAME:-value}` the value applies unless someone changes it.
    const applied = value.slice(0, 500).replace(/^\$\{[\w.-]+:-?(.*)\}$/, '$1');
    const found = SWITCHES.find(([, names, isUnsafe]) => names.test(key) && isUnsafe(applied));
    return found ? [{ rule: found[0], at, isWeak: found[3] }] : [];
  });
}
