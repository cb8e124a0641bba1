import { PackageURL } from 'packageurl-js';
import {
  type AssetComponent,
  invalidField,
  isRecord,
  MAX_ASSET_COMPONENTS,
  storableText,
} from '#contracts';

/** Package URL types, and what OSV calls their ecosystems. */
const OSV_ECOSYSTEMS = new Map([
  ['pypi', 'PyPI'],
  ['npm', 'npm'],
  ['maven', 'Maven'],
  ['golang', 'Go'],
  ['cargo', 'crates.io'],
  ['gem', 'RubyGems'],
  ['nuget', 'NuGet'],
  ['composer', 'Packagist'],
  ['hex', 'Hex'],
  ['pub', 'Pub'],
]);

const MAX_LENGTHS = { ecosystem: 50, name: 300, version: 100 };

function refuse(place: string, problem: string): never {
  throw invalidField('components', `${place} ${problem}`);
}

function fromPurl(purl: string, version: unknown, place: string): Record<string, unknown> {
  try {
    const parsed = PackageURL.fromString(purl);
    const separator = parsed.type === 'maven' ? ':' : '/';
    return {
      ecosystem: parsed.type,
      name: parsed.namespace ? parsed.namespace + separator + parsed.name : parsed.name,
      version: parsed.version ?? version,
    };
  } catch {
    return refuse(place, 'has a purl that is not a package URL');
  }
}

function readComponent(entry: unknown, place: string): AssetComponent {
  if (!isRecord(entry)) return refuse(place, 'must be an object');
  const { purl } = entry;
  const fields = typeof purl === 'string' && purl ? fromPurl(purl, entry.version, place) : entry;
  const read = (field: keyof typeof MAX_LENGTHS): string | null => {
    const value = fields[field] ?? '';
    // A number is refused too: 1.10 would arrive as 1.1.
    if (typeof value !== 'string' || value.length > MAX_LENGTHS[field]) {
      return refuse(place, `must give ${field} as text of up to ${MAX_LENGTHS[field]} characters`);
    }
    return storableText(value).trim() || null;
  };
  const ecosystem = read('ecosystem');
  return {
    ecosystem: ecosystem && (OSV_ECOSYSTEMS.get(ecosystem.toLowerCase()) ?? ecosystem),
    name: read('name') ?? refuse(place, 'must have a name'),
    version: read('version'),
  };
}

function readListed(entry: unknown, index: number): AssetComponent {
  const place = `item ${index + 1}`;
  const component = readComponent(typeof entry === 'string' ? { purl: entry } : entry, place);
  return component.ecosystem ? component : refuse(place, 'must have an ecosystem or a purl');
}

/** CycloneDX nests components. Files and data sets have no advisories. */
function sbomEntries(parent: unknown): unknown[] {
  const children = isRecord(parent) ? (parent.components ?? []) : [];
  if (!Array.isArray(children)) return refuse('of the SBOM', 'must be a list');
  return children.flatMap((child: unknown) => {
    const isPackage = !isRecord(child) || (child.type !== 'file' && child.type !== 'data');
    return [...(isPackage ? [child] : []), ...sbomEntries(child)];
  });
}

function capped(entries: unknown[]): unknown[] {
  if (entries.length <= MAX_ASSET_COMPONENTS) return entries;
  throw invalidField('components', `must have at most ${MAX_ASSET_COMPONENTS} items`);
}

function readSbom(sbom: unknown): AssetComponent[] {
  if (!isRecord(sbom) || sbom.bomFormat !== 'CycloneDX') {
    const hint = isRecord(sbom) && 'spdxVersion' in sbom ? ', not SPDX' : '';
    throw invalidField('components', `must be a list, or an SBOM with bomFormat CycloneDX${hint}`);
  }
  return capped(sbomEntries(sbom)).map((entry, index) => readComponent(entry, `item ${index + 1}`));
}

export function componentKey({ ecosystem, name, version }: AssetComponent): string {
  return JSON.stringify([ecosystem, name, version]);
}

/** Reads a list of components or a CycloneDX document, and drops repeats. */
export function readComponents(sent: unknown): AssetComponent[] {
  const components = Array.isArray(sent) ? capped(sent).map(readListed) : readSbom(sent);
  return [...new Map(components.map((component) => [componentKey(component), component])).values()];
}
