import {
  type AssetComponent,
  type Caller,
  chunksOf,
  type ComponentAdvisory,
  type ComponentMatch,
  type ComponentVulnerability,
  matchComponents,
  matchesIn,
  MAX_COMPONENTS,
} from '#contracts';
import type { Bus } from '#platform';

export interface Matched {
  component: AssetComponent;
  match: ComponentMatch;
}

export async function matchAll(
  bus: Bus,
  caller: Caller,
  components: AssetComponent[],
): Promise<Matched[]> {
  const matched: Matched[] = [];
  for (const batch of chunksOf(components, MAX_COMPONENTS)) {
    const asked = batch.map((component) => ({
      ...component,
      ecosystem: component.ecosystem ?? '',
    }));
    const reply = await bus.send(matchComponents, { caller, components: asked });
    for (const [index, match] of matchesIn(reply).entries()) {
      const component = batch[index];
      if (component) matched.push({ component, match });
    }
  }
  return matched;
}

export function vulnerabilityOf(
  component: AssetComponent,
  advisory: ComponentAdvisory,
): ComponentVulnerability {
  const [id = advisory.id, ...aliases] = new Set([
    ...advisory.cve_ids,
    advisory.id,
    ...advisory.aliases,
  ]);
  const { fixed_versions, cisa_kev, priority_score } = advisory;
  return {
    id,
    aliases,
    component,
    fixed_version: fixed_versions[0] ?? null,
    cisa_kev,
    priority_score,
  };
}
