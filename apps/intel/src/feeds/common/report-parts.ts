// What a STIX report or a MISP event says of all the indicators that it holds.
import type { IndicatorLink } from '#contracts';
import type { Document } from '../../records/document.js';
import { nameKey } from '../../records/group-names.js';
import { wordsOf } from '../../records/words.js';
import { linkTo } from './indicator-parts.js';
import { techniqueIdOf } from '../../records/field-readers.js';

const GALAXY_KINDS = new Map<string, IndicatorLink['kind']>([
  ['threat-actor', 'actor'],
  ['mitre-intrusion-set', 'actor'],
  ['ransomware', 'ransomware'],
  ['malpedia', 'malware'],
  ['mitre-malware', 'malware'],
  ['mitre-attack-pattern', 'technique'],
]);

/** Reads tags such as `misp-galaxy:threat-actor="Turla"`, which state their kind. */
export function galaxyLinks(tags: string[], basis: IndicatorLink['basis']): IndicatorLink[] {
  return tags.flatMap((tag) => {
    const [, galaxy = '', name = ''] = /^misp-galaxy:([\w-]+)="(.+)"$/.exec(tag) ?? [];
    const kind = GALAXY_KINDS.get(galaxy);
    if (!kind) return [];
    return linkTo(
      kind,
      kind === 'technique' ? techniqueIdOf(name) : name.replace(/ - [GS]\d{4}$/, ''),
      basis,
    );
  });
}

/** Labels that only carry a tool's own bookkeeping. */
export function isPlainTag(tag: string): boolean {
  return !/^(misp[:-]|tlp:|osint:)/i.test(tag);
}

const NOT_A_NAME =
  /^(the|an?|new|novel|emerging|latest|this|of|to|in|on|with|and|for|by|from|against|linux|windows|esxi|ransomware|raas|malware|threat|blog)$/i;

const ENCRYPTS_FOR_IMPACT = 'T1486';

/**
 * The ransomware that a title names: as in "Interlock ransomware", or by a label of the report
 * that is also a name in its title, if the report is about ransomware.
 */
export function titleLinks(
  title: string,
  labels: string[],
  links: IndicatorLink[],
): IndicatorLink[] {
  const named = [
    ...title.matchAll(/(?<![\w-])((?:Black )?[A-Z0-9][\w-]+) (?:[Rr]ansomware|RaaS)\b/g),
  ];
  const isAboutRansomware =
    /ransom/i.test([title, ...labels].join()) ||
    links.some(({ name }) => name === ENCRYPTS_FOR_IMPACT);
  const capitalised = title.match(/(?<![\w-])[A-Z0-9][\w-]+/g) ?? [];
  const labelled = capitalised.filter(
    (word) =>
      isAboutRansomware && labels.some((label) => wordsOf(label).join() === wordsOf(word).join()),
  );
  const names = [...named.map(([, name = '']) => name), ...labelled].filter(
    (name) => !NOT_A_NAME.test(name),
  );
  return [...new Set(names)].flatMap((name) => linkTo('ransomware', name, 'report_title'));
}

/** Gives a report's techniques and CVEs to the group that it is about, if it is about one. */
export function reportProfiles(reportId: string, links: IndicatorLink[]): Document<'profile'>[] {
  const names = (kind: IndicatorLink['kind']): string[] => [
    ...new Set(links.flatMap((link) => (link.kind === kind ? link.name : []))),
  ];
  const groups = links.filter(({ kind }) => kind === 'ransomware');
  const [group] = groups;
  if (!group || new Set(groups.map(({ name }) => nameKey(name))).size > 1) return [];
  const mentionOnly = groups.every(({ basis }) => basis === 'report_title');
  const said = { techniques: names('technique'), cves: names('cve'), mentionOnly };
  return [{ id: reportId, body: { type: 'ransomware', name: group.name, aliases: [], ...said } }];
}
