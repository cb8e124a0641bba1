import type { VictimClaim } from '../../records/document-bodies.js';
import { type Document, documents } from '../../records/document.js';
import { JsonArray } from '../../files/json.js';
import { wholeJson } from '../../files/whole.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import {
  cveIdsOf,
  type Fields,
  fieldsOf,
  listOf,
  objectsOf,
  proseOf,
  required,
  techniqueIdOf,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import { unlessFuture, victimBatches } from '../common/victim-parts.js';

const SOURCE = 'ransomware-live';

const hasKeys = (head: string, ...keys: string[]): boolean =>
  /^\s*[[{]/.test(head) && keys.every((key) => new RegExp(`"${key}"\\s*:`).test(head));

/** A bare array from the open API, and wrapped from the one that takes a key. */
export const ransomwareLiveVictims: FeedFormat = {
  name: 'ransomware.live victims',
  recognises: (head) => hasKeys(head, 'discovered', 'group', 'activity'),
  read: (file, skip) =>
    victimBatches(
      SOURCE,
      new JsonArray(file, /^\s*\[/.test(file.head) ? null : 'victims'),
      readVictim,
      skip,
    ),
};

function readVictim(victim: Fields): VictimClaim {
  const sector = textOf(victim.activity)?.replace(/\b(?!and\b)[a-z]/g, (first) =>
    first.toUpperCase(),
  );
  return {
    group: required(textOf(victim.group), 'group'),
    discovered: required(unlessFuture(timeOf(victim.discovered)), 'discovery time'),
    sector: sector === 'Not Found' ? undefined : sector,
    country: /^[A-Z]{2}$/.exec(textOf(victim.country) ?? '')?.[0],
  };
}

/** The list of groups, one group's details, or several keyed by name. */
export const ransomwareLiveGroups: FeedFormat = {
  name: 'ransomware.live groups',

  recognises: (head) =>
    hasKeys(head, 'locations', 'fqdn', 'slug') ||
    hasKeys(head, 'group', 'ttps') ||
    hasKeys(head, 'groups', 'altname'),

  async *read(file, skip) {
    const groups = groupsIn(await wholeJson(file));
    const records = groups.flatMap((group) => readOrSkip(() => readGroup(group), skip) ?? []);
    yield documents(SOURCE, 'profile', records);
  },
};

function groupsIn(reply: unknown): Fields[] {
  const { groups, group, name } = fieldsOf(reply);
  if (group ?? name) return [fieldsOf(reply)];
  return objectsOf(Array.isArray(reply) ? reply : (groups ?? Object.values(fieldsOf(reply))));
}

function readGroup(group: Fields): Document<'profile'> {
  const name = required(textOf(group.group ?? group.name), 'group');
  const techniques = objectsOf(group.ttps).flatMap((tactic) => objectsOf(tactic.techniques));
  const lastSeen = unlessFuture(timeOf(group.lastseen));
  return {
    // The list has aliases and the details have techniques, so neither may replace the other.
    id: `${Array.isArray(group.ttps) ? 'details' : 'listing'} ${name.toLowerCase()}`,
    asOf: lastSeen,
    body: {
      type: 'ransomware',
      name,
      aliases: textsOf([group.altname]),
      description: proseOf(group.description, 1000),
      url: `https://www.ransomware.live/group/${encodeURIComponent(name)}`,
      techniques: textsOf(
        techniques.map(({ technique_id }) => techniqueIdOf(technique_id)),
        500,
      ),
      cves: cveIdsOf(listOf(group.vulnerabilities).map((flaw) => fieldsOf(flaw).CVE)),
      victims: Number.isSafeInteger(group.victims) ? Number(group.victims) : undefined,
      firstSeen: timeOf(group.firstseen),
      lastSeen,
    },
  };
}
