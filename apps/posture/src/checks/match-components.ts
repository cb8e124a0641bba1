import {
  type AssetComponent,
  type Caller,
  type ComponentAdvisory,
  type ComponentMatch,
  type ComponentVulnerability,
  matchComponents,
  matchesIn,
} from '#contracts';
import { hitsIn } from '#inventory';
import type { Bus } from '#platform';

export interface Matched {
  component: AssetComponent;
  match: ComponentMatch;
}

export interface Matching {
  matched: Matched[];
  /** Of intel's advisories. */
  revision: number;
}

export const LIVE: Caller = { kind: 'admin' };

/** Takes no more components than one asset can have. */
export async function matchAll(
  bus: Bus,
  caller: Caller,
  components: AssetComponent[],
): Promise<Matching> {
  const asked = components.map(({ ecosystem, name, version }) => ({
    ecosystem: ecosystem ?? '',
    name,
    version,
  }));
  const reply = await bus.send(matchComponents, { caller, components: asked });
  const matched = matchesIn(reply).map((match, at) => {
    const component = components[at] as AssetComponent;
    // A manifest is no package, so its name is not looked up.
    if (component.gap === 'no_lockfile') return { component, match: { ...match, reason: null } };
    if (!component.local) return { component, match };
    // The project's own packages need no version, as they come from no registry.
    return {
      component,
      match: {
        ...match,
        checked: true,
        reason: null,
        advisories: hitsIn(component, match.advisories),
      },
    };
  });
  return { matched, revision: reply.revision };
}

/** Whether all of its flaws are known, and all that it brings in. */
export function isChecked({ component, match }: Matched): boolean {
  return match.checked && !component.gap;
}

export function vulnerabilityOf(
  component: AssetComponent,
  advisory: ComponentAdvisory,
): ComponentVulnerability {
  const { id, aliases, fixed_versions, cisa_kev, priority_score, malware, related } = advisory;
  return {
    id,
    aliases,
    component,
    fixed_version: fixed_versions[0] ?? null,
    cisa_kev,
    priority_score,
    malware,
    related,
  };
}

/** What follows the flaw's id and a colon in the id of a finding. */
export function findingSuffix({ name, version }: AssetComponent): string {
  return `${name}@${version}`;
}
