import type { Profile } from '../../records/document-bodies.js';
import { nameKey } from '../../records/group-names.js';

export type SourcedProfile = Profile & { source: string };

/**
 * Joins the profiles, all of one type, that are of one thing. Names join, and an alias joins only
 * the thing that has it as its name. Two things that share an alias stay apart: vendors reuse them.
 */
export function clusterProfiles(profiles: SourcedProfile[]): SourcedProfile[][] {
  const byName = new Map<string, SourcedProfile[]>();
  const claimants = new Map<string, Set<string>>();
  for (const profile of profiles) {
    const key = nameKey(profile.name);
    if (key === '') continue;
    byName.set(key, [...(byName.get(key) ?? []), profile]);
    for (const alias of profile.aliases.map(nameKey)) {
      if (alias !== key) claimants.set(alias, (claimants.get(alias) ?? new Set<string>()).add(key));
    }
  }

  for (const [alias, names] of claimants) {
    const owners = new Set([...names].flatMap((name) => [byName.get(name) as SourcedProfile[]]));
    const [owner] = owners;
    const named = byName.get(alias);
    if (!named || !owner || owners.size > 1 || named === owner || keptApart(owner, named)) continue;
    owner.push(...named);
    for (const { name } of named) byName.set(nameKey(name), owner);
  }
  return [...new Set(byName.values())];
}

/**
 * A source that lists both, each by its own name, holds them to be two. Not so for ransomware,
 * where trackers list each leak site and a group that renames itself has several.
 */
function keptApart(a: SourcedProfile[], b: SourcedProfile[]): boolean {
  if (a[0]?.type === 'ransomware') return false;
  return a.some(({ source }) => b.some((other) => other.source === source));
}
