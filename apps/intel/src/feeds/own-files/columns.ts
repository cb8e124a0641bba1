// What a column of a team's table, or a field of its JSON, holds, by the names that people give them.

const ANY_TYPE = /^(defanged)?((indicator|ioc|observable)(s|value)?|values?|artifact)(defanged)?$/;
const ADDRESS_OR_HASH =
  /(ip(v[46])?(s|addr|address|addresses)?|domain(s|name|names)?|fqdns?|hash(es|value)?|(md5|sha1|sha256)(hash|hashes|sum|s)?)$/;
const HOST_OR_URL = /(host(name)?s?|ur[il]s?)$/;
/** What may stand before those, as in "C2 Domain". Other words, as in "Victim IP", mean something else. */
const MALICIOUS =
  /^(c2|cc|cnc|malicious|malware|bad|payload|download|dropper|phishing|callback|attacker|blocked|landing|redirect|staging|defanged|ioc|indicator)(server)?$/;
const NEUTRAL = /^(src|dst|dest|source|destination|remote|server|resolved|file|sample|sender)?$/;

const FIELDS = {
  type: /^((indicator|ioc|observable)?type|kind)$/,
  firstSeen:
    /^(first(seen|observed)|date|dateadded|added|created|timestamp|validfrom|seen|observed)(date|time|at|on)?$/,
  lastSeen: /^last(seen|online|observed)(date|time|at|on)?$/,
  validUntil: /^(expires|expiry|expiration|validuntil|validto)(date|time|at|on)?$/,
  confidence: /^confidence(level|score)?$/,
  malware: /^(malware|malwarefamily|family)$/,
  actor: /^(actor|threatactor|group)$/,
  ransomware: /^ransomware(group)?$/,
  cve: /^cve(s|id)?$/,
  tags: /^(tags?|labels?)$/,
  title: /^(description|comments?|notes?)$/,
  reference: /^(references?|link)$/,
  detect: /^toids$/,
  tlp: /^tlp|tlp$|^trafficlight|markings?$/,
  port: /^(dst)?port$/,
};

export type Role = keyof typeof FIELDS | 'value' | 'url';

export interface Column {
  /** As written. */
  name: string;
  /** Undefined for one that is not used. `url` is a value that must not stand for its whole host. */
  role?: Role;
}

/** "First Seen (UTC)" and "first_seen_utc" are the same field. */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace(/utc$/, '');
}

export function holdsValues({ role }: Column): boolean {
  return role === 'value' || role === 'url';
}

const TYPE_WORD =
  /^(ip(v[46])?|ip[ _-]?(address|port|src|dst)|domain|hostname|ur[il]|url_path|hash|md5|sha-?(1|256)|file([ _]?(name|path|hash)){0,2}|e-?mail)$/i;

/** Whatever it is called, even "Indicator", a column of words such as "sha256" holds the types. */
export function holdsTypes(cells: (string | undefined)[]): boolean {
  const filled = cells.flatMap((cell) => cell?.trim() || []);
  return filled.filter((cell) => TYPE_WORD.test(cell)).length * 3 > filled.length;
}

export function columnsNamed(names: string[], rows: string[][] = []): Column[] {
  const plain = names.map((name, at) =>
    holdsTypes(rows.map((cells) => cells[at])) ? 'type' : plainName(name),
  );
  const isTyped = plain.some((name) => FIELDS.type.test(name));
  const isGeneral = (name: string): boolean => ANY_TYPE.test(name) || (isTyped && name === 'data');
  const hasGeneral = plain.some(isGeneral);
  return plain.map((name, at) => ({
    name: names[at]?.trim() || `column ${at + 1}`,
    role: isGeneral(name) ? 'value' : (fieldRole(name) ?? valueRole(name, hasGeneral)),
  }));
}

function fieldRole(name: string): Role | undefined {
  return (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).find((role) => FIELDS[role].test(name));
}

/** If the table has a general value column, `url` is a reference link and `host` is the sensor. */
function valueRole(numbered: string, hasGeneral: boolean): Role | undefined {
  const name = /(md5|sha1|sha256|v[46])$/.test(numbered) ? numbered : numbered.replace(/\d$/, '');
  if (MALICIOUS.test(numbered) && /^c(2|c|nc)/.test(numbered)) return 'value';
  const role = /ur[il]s?$/.test(name) ? 'url' : 'value';
  const [plainly, loosely] = [ADDRESS_OR_HASH.exec(name), HOST_OR_URL.exec(name)];
  const prefix = name.slice(0, (plainly ?? loosely)?.index);
  if (!plainly && !loosely) return undefined;
  const isTaken = plainly ? NEUTRAL.test(prefix) : prefix === '' && !hasGeneral;
  return isTaken || MALICIOUS.test(prefix) ? role : undefined;
}
