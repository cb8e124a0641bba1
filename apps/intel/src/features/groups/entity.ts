import type { Profile } from '../../records/document-bodies.js';
import { nameKey, withoutPlatform } from '../../records/group-names.js';
import type { SourcedProfile } from './clusters.js';

/** An actor, a malware family or a ransomware group, as all sources together know it. */
export interface Entity {
  id: string;
  type: Profile['type'];
  name: string;
  aliases: string[];
  /** The keys of its name and of all its aliases. */
  keys: string[];
  description: string | null;
  url: string | null;
  techniques: string[];
  cves: string[];
  sources: string[];
  profiles: SourcedProfile[];
  /** The keys of the indicators that are linked to it. */
  indicatorKeys: string[];
}

/** The sources to take a name's spelling from, best first. Trackers write names in lower case. */
const NAMING_ORDER = ['attack', 'ransomware-matrix', 'misp-galaxy'];

function namingRank({ source, name }: SourcedProfile): number {
  const rank = NAMING_ORDER.indexOf(source);
  return (name === name.toLowerCase() ? 10 : 0) + (rank < 0 ? NAMING_ORDER.length : rank);
}

export function distinctSorted(values: string[]): string[] {
  return [...new Set(values)].sort();
}

export function toEntity(cluster: SourcedProfile[]): Entity {
  const uses = ({ name }: SourcedProfile): number =>
    cluster.filter((one) => one.name === name).length;
  const profiles = cluster.toSorted((a, b) => namingRank(a) - namingRank(b) || uses(b) - uses(a));
  const { type, name: fullName } = profiles[0] as SourcedProfile;
  const name = withoutPlatform(fullName);
  const spellings = new Map<string, string>();
  for (const spelling of profiles.flatMap((one) => [withoutPlatform(one.name), ...one.aliases])) {
    if (!spellings.has(spelling.toLowerCase())) spellings.set(spelling.toLowerCase(), spelling);
  }
  const keys = distinctSorted([...spellings.values()].map(nameKey)).filter(Boolean);
  return {
    id: `${type}:${nameKey(name)}`,
    type,
    name,
    aliases: [...spellings.values()].slice(1),
    keys,
    description: profiles.find(({ description }) => description)?.description ?? null,
    url: profiles.find(({ url }) => url)?.url ?? null,
    techniques: distinctSorted(profiles.flatMap(({ techniques = [] }) => techniques)),
    cves: distinctSorted(profiles.flatMap(({ cves = [] }) => cves)),
    sources: distinctSorted(profiles.map(({ source }) => source)),
    profiles,
    indicatorKeys: [],
  };
}
