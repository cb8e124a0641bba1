import { randomUUID } from 'node:crypto';
import type { Level } from '#scoring';
import { advisoryUrl } from '../advisories/advisory.js';
import type { Package } from '../model/package.js';
import { toPurl } from '../model/purl.js';

export interface VexAnalysis {
  state: 'in_triage' | 'exploitable' | 'not_affected' | 'resolved';
  response?: ['will_not_fix' | 'update'];
  detail?: string;
}

export interface VexEntry {
  package: Package;
  id: string;
  aliases: string[];
  title: string;
  /** Null where no source rates it. */
  severity: Level | null;
  recommendation: string;
  analysis: VexAnalysis;
  properties: Record<string, string | number | boolean | null>;
}

const refOf = (one: Package): string => toPurl(one) ?? `${one.name}@${one.version ?? ''}`;

function propertiesOf(values: VexEntry['properties']): object[] {
  const known = Object.entries(values).filter(([, value]) => value !== null);
  return known.map(([name, value]) => ({ name: `bartizan:${name}`, value: String(value) }));
}

function componentOf(one: Package): object {
  const scope = one.dev ? 'excluded' : undefined;
  return {
    type: 'library',
    'bom-ref': refOf(one),
    name: one.name,
    version: one.version ?? undefined,
    purl: toPurl(one),
    scope,
  };
}

function vulnerabilityOf(entry: VexEntry): object {
  const sourceOf = (id: string): object => ({ name: 'OSV', url: advisoryUrl(id) });
  return {
    id: entry.id,
    source: sourceOf(entry.id),
    references: entry.aliases.map((id) => ({ id, source: sourceOf(id) })),
    ratings: [{ severity: entry.severity?.toLowerCase() ?? 'unknown' }],
    description: entry.title,
    recommendation: entry.recommendation,
    analysis: entry.analysis,
    affects: [{ ref: refOf(entry.package) }],
    properties: propertiesOf(entry.properties),
  };
}

/** A CycloneDX 1.6 document with VEX. `notChecked` are sentences on what it does not cover. */
export function writeCycloneDx(
  packages: Package[],
  entries: VexEntry[],
  notChecked: string[],
): object {
  const components = new Map(packages.toReversed().map((one) => [refOf(one), one]));
  const vulnerabilities = new Map(
    entries.map(vulnerabilityOf).map((one) => [JSON.stringify(one), one]),
  );
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${randomUUID()}`,
    version: 1,
    metadata: {
      timestamp: new Date().toISOString(),
      tools: { components: [{ type: 'application', name: 'Bartizan' }] },
      properties: notChecked.flatMap((sentence) => propertiesOf({ not_checked: sentence })),
    },
    components: [...components.values()].reverse().map(componentOf),
    vulnerabilities: [...vulnerabilities.values()],
  };
}
