// What is stored of one asset's matches.
import { hash } from 'node:crypto';
import type { AssetComponent, ComponentAdvisory } from '#contracts';
import { ecosystemKey, groupBy, packageKey } from '#inventory';
import { findingSuffix, isChecked, type Matched } from '../checks/match-components.js';
import type { Fix } from '../store/exposure.entity.js';

/** A thousand versions of one package can have 400,000 flaws between them. */
const MAX_FLAWS = 10_000;

export interface ExposureRows {
  uses: { component: string; suffix: string; usage: AssetComponent }[];
  found: { component: string; flaw_id: string; package: string; fix: Fix }[];
  flaws: ComponentAdvisory[];
  keys: string[];
  unchecked: number;
}

const keyOf = ({ ecosystem, name }: AssetComponent): string => packageKey(ecosystem ?? '', name);

/** Alerts name packages without their ecosystems, so names are indexed in a form that suits them all. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

/** Takes the key of a package, of an ecosystem, or the id of a flaw. */
export function indexKey(key: string): string {
  return key.startsWith('@') && key.includes(' ') ? nameKey(key.slice(key.indexOf(' '))) : key;
}

export function indexKeyOf(component: AssetComponent): string {
  return indexKey(keyOf(component));
}

/** Past the limit, the further versions of packages with many are left out, and count as unchecked. */
function withinLimit(vulnerable: Matched[]): Matched[] {
  const ranked = [...groupBy(vulnerable, ({ component }) => keyOf(component)).values()].flatMap(
    (versions) => versions.map((one, rank) => ({ one, rank })),
  );
  let room = MAX_FLAWS;
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ one }) => ((room -= one.match.advisories.length) >= 0 ? one : []));
}

export function exposureRows(matched: Matched[]): ExposureRows {
  const vulnerable = matched.filter(({ match }) => match.advisories.length > 0);
  const kept = withinLimit(vulnerable);
  const idOf = (one: AssetComponent): string =>
    hash('sha256', `${keyOf(one)} ${one.version} ${one.local ?? false}`, 'base64url').slice(0, 16);
  const byId = new Map(kept.map((one) => [idOf(one.component), one]));
  const flaws = new Map(kept.flatMap(({ match }) => match.advisories.map((one) => [one.id, one])));
  const notLoaded = matched.filter(({ match }) => match.reason === 'no_advisories_for_ecosystem');
  const keys = new Set([
    ...matched.map(({ component }) => indexKeyOf(component)),
    ...matched.flatMap(({ match }) => match.suspected ?? []),
    ...notLoaded.map(({ component }) => ecosystemKey(component.ecosystem ?? '')),
    ...[...flaws.values()].flatMap(({ id, related }) => [id, ...related.map((cve) => cve.id)]),
  ]);
  return {
    uses: [...byId].map(([id, { component }]) => ({
      component: id,
      suffix: findingSuffix(component),
      usage: component,
    })),
    found: [...byId].flatMap(([id, one]) => foundIn(id, one)),
    flaws: [...flaws.values()],
    keys: [...keys].sort(),
    unchecked: matched.filter((one) => !isChecked(one)).length + vulnerable.length - kept.length,
  };
}

function foundIn(id: string, { component, match }: Matched): ExposureRows['found'] {
  const { ecosystem, name, version } = component as Pick<Fix, 'ecosystem' | 'name' | 'version'>;
  const { to = null, remaining, introduces = [] } = match.upgrade ?? {};
  const key = keyOf(component);
  return match.advisories.map((flaw) => {
    const remains = remaining?.includes(flaw.id) ?? true;
    const fix = {
      ecosystem,
      name,
      version,
      fixed: flaw.fixed_versions[0] ?? null,
      to,
      remains,
      introduces,
    };
    return { component: id, flaw_id: flaw.id, package: key, fix };
  });
}
