import { PROFILE_TYPES } from '../../records/document-bodies.js';
import { nameKey } from '../../records/group-names.js';
import { type Activity, activityOf, type SourcedClaim } from './activity.js';
import { clusterProfiles, type SourcedProfile } from './clusters.js';
import { distinctSorted, type Entity, toEntity } from './entity.js';

/** A shorter part of a name would match too much to be of use. */
const MIN_PART_LENGTH = 3;

export interface Group extends Entity {
  activity: Activity;
}

/** Every known actor, malware family and ransomware group, by name. */
export class GroupDirectory {
  readonly entities: Entity[];
  /** Without the strains that only a galaxy names. The most active come first. */
  readonly groups: Group[];
  /** Those that are known to have exploited a CVE. */
  readonly exploiters: Entity[];
  /** The newest claim of a victim. */
  readonly asOf: string | null;
  private readonly byKey = new Map<string, Entity[]>();

  constructor(profiles: SourcedProfile[], claims: SourcedClaim[]) {
    const all = [...profiles, ...claimants(claims)];
    this.entities = PROFILE_TYPES.flatMap((type) =>
      clusterProfiles(all.filter((profile) => profile.type === type))
        .filter((cluster) => cluster.some(({ mentionOnly }) => !mentionOnly))
        .map(toEntity),
    );
    for (const entity of this.entities) {
      for (const key of entity.keys) this.byKey.set(key, [...(this.byKey.get(key) ?? []), entity]);
    }
    for (const entity of this.entities) this.link(entity);

    this.asOf =
      claims
        .map(({ discovered }) => discovered)
        .sort()
        .at(-1) ?? null;
    this.exploiters = this.entities.filter(({ cves }) => cves.length > 0);
    this.groups = this.withActivity(claims);
  }

  /** Those that bear the name, and then those that have it as an alias. */
  named(name: string): Entity[] {
    const key = nameKey(name);
    const bearsIt = (entity: Entity): number => Number(ownKeys(entity).includes(key));
    return (this.byKey.get(key) ?? []).toSorted((a, b) => bearsIt(b) - bearsIt(a));
  }

  /** Those with the text in a name or an alias. */
  containing(text: string): Entity[] {
    const part = nameKey(text);
    if (part.length < MIN_PART_LENGTH) return [];
    return this.entities.filter(({ keys }) => keys.some((key) => key.includes(part)));
  }

  /** The aliases that are no other thing's name or alias. */
  private unambiguousKeys(entity: Entity): string[] {
    const own = ownKeys(entity);
    const isShared = (key: string): boolean =>
      this.byKey.get(key)?.some((other) => other.type === entity.type && other !== entity) ?? false;
    return entity.keys.filter((key) => own.includes(key) || !isShared(key));
  }

  private link(entity: Entity): void {
    const keys = this.unambiguousKeys(entity);
    entity.indicatorKeys = keys.map((key) => `${entity.type}:${key}`);
    if (entity.type !== 'ransomware') return;

    // Havoc is both a ransomware and a C2 framework. So a family or actor is linked to a group only
    // if every entity of that name is known for ransomware.
    for (const key of keys) {
      for (const type of ['malware', 'actor']) {
        const bearers = (this.byKey.get(key) ?? []).filter((other) => other.type === type);
        const namesakes = bearers.filter((other) => ownKeys(other).includes(key));
        const extort = (other: Entity): boolean =>
          type === 'actor'
            ? other.profiles.some(({ extorts }) => extorts)
            : other.profiles.every(({ extorts }) => extorts);
        const isSame = bearers.length > 0 ? bearers.every(extort) : type === 'actor';
        if (!isSame) continue;
        entity.indicatorKeys.push(`${type}:${key}`);
        const techniques = namesakes.flatMap((other) => other.techniques);
        entity.techniques = distinctSorted([...entity.techniques, ...techniques]);
        if (techniques.length > 0) entity.sources = distinctSorted([...entity.sources, 'attack']);
      }
    }
  }

  private withActivity(claims: SourcedClaim[]): Group[] {
    const byGroup = new Map<string, SourcedClaim[]>();
    for (const claim of claims) {
      const key = nameKey(claim.group);
      if (!byGroup.has(key)) byGroup.set(key, []);
      byGroup.get(key)?.push(claim);
    }
    return this.entities
      .filter((entity) => entity.type === 'ransomware' && isDocumented(entity))
      .map((entity) => {
        const own = ownKeys(entity).flatMap((key) => byGroup.get(key) ?? []);
        return { ...entity, activity: activityOf(own, entity.profiles) };
      })
      .sort(mostActiveFirst);
  }
}

/** The galaxy of ransomware names some 2,000 strains, many of them with ordinary words. */
export function isDocumented({ type, sources }: Entity): boolean {
  return type !== 'ransomware' || sources.some((source) => source !== 'misp-galaxy');
}

function ownKeys({ profiles }: Entity): string[] {
  return [...new Set(profiles.map(({ name }) => nameKey(name)))];
}

/** A group that a tracker knows only from its posts. */
function claimants(claims: SourcedClaim[]): SourcedProfile[] {
  const named = new Map(
    claims.map(({ source, group }) => [`${source} ${group}`, { source, name: group }]),
  );
  return [...named.values()].map((one) => ({ ...one, type: 'ransomware', aliases: [] }));
}

function mostActiveFirst(a: Group, b: Group): number {
  const [ofA, ofB] = [a.activity.victims, b.activity.victims];
  return (
    (ofB?.last_30_days ?? 0) - (ofA?.last_30_days ?? 0) ||
    (ofB?.last_seen ?? '').localeCompare(ofA?.last_seen ?? '') ||
    (ofB?.total ?? 0) - (ofA?.total ?? 0) ||
    b.cves.length - a.cves.length ||
    a.id.localeCompare(b.id)
  );
}
