import type { MappedTechnique, Technique, ThreatTechnique } from '#contracts';
import { inferTechniques, KNOWN_TECHNIQUES, type Profile } from '#detections';

export interface PlaybookTechnique extends ThreatTechnique {
  /** Null while ATT&CK is not loaded. */
  attack: Technique | null;
}

const ROLES = ['exploitation_technique', 'primary_impact', 'secondary_impact'];

function roleRank({ roles }: MappedTechnique): number {
  const rank = ROLES.findIndex((role) => roles.includes(role));
  return rank < 0 ? ROLES.length : rank;
}

function builtInTactics(id: string): string[] {
  const known: Partial<Record<string, readonly string[]>> = KNOWN_TECHNIQUES;
  return known[id]?.slice(1) ?? [];
}

/** CTID's where it has mapped the CVE, and otherwise inferred. The way in comes first. */
export function techniquesOf(
  curated: MappedTechnique[],
  profile: Profile,
  attack: Map<string, Technique>,
): PlaybookTechnique[] {
  const chosen =
    curated.length > 0
      ? curated
          .toSorted((a, b) => roleRank(a) - roleRank(b) || a.id.localeCompare(b.id))
          .map(({ id, name, attack }) => ({ id, name, attack, basis: 'curated' as const }))
      : inferTechniques(profile).map((id) => ({
          id,
          name: attack.get(id)?.name ?? KNOWN_TECHNIQUES[id][0],
          attack: attack.get(id) ?? null,
          basis: 'inferred' as const,
        }));
  return chosen.map((technique) => ({
    ...technique,
    tactics: technique.attack?.tactics.map(({ name }) => name) ?? builtInTactics(technique.id),
  }));
}

export function techniqueView({ id, name, basis, tactics }: PlaybookTechnique): ThreatTechnique {
  return { id, name, basis, tactics };
}
