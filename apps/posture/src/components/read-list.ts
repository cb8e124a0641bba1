import { type AssetComponent, invalidField, isRecord, storableText } from '#contracts';
import { fromPurl, GAPS, knownEcosystem, textOf, type Usage } from '#inventory';

const MAX_LENGTHS = { ecosystem: 50, name: 300, version: 100 };
const MAX_VIA = 8;
const PIP_PIN = /^([a-z\d][\w.-]*)(?:\[[\w ,.-]*\])? *== *(\d[\w.!+-]*)$/i;

function refuse(place: string, problem: string): never {
  throw invalidField('components', `${place} ${problem}`);
}

/** A list's text is a package URL, or a pin that only pip writes that way. */
function fieldsOf(entry: unknown, place: string): Record<string, unknown> {
  const [, name, version] = typeof entry === 'string' ? (PIP_PIN.exec(entry.trim()) ?? []) : [];
  if (name) return { ecosystem: 'PyPI', name, version };
  if (typeof entry === 'string' && !/^\s*pkg:/i.test(entry)) {
    refuse(
      place,
      'must give an ecosystem and an exact version, as pkg:npm/lodash@4.17.20 does, or for PyPI langchain==0.0.131',
    );
  }
  const given = typeof entry === 'string' ? { purl: entry } : entry;
  if (!isRecord(given)) return refuse(place, 'must be an object');
  if (typeof given.purl !== 'string' || !given.purl) return given;
  const named =
    fromPurl(given.purl.trim(), textOf(given.name)) ??
    refuse(place, 'has a purl that is not a package URL, such as pkg:pypi/langchain@0.0.131');
  return { ...given, ...named, version: named.version ?? given.version };
}

/** What `bartizan audit --upload` adds, and what a client sends back after reading it. */
function usageOf({
  file,
  line,
  direct,
  dev,
  via,
  local,
  range,
  gap,
}: Record<string, unknown>): Usage {
  const flag = (value: unknown): boolean | undefined =>
    typeof value === 'boolean' ? value : undefined;
  return {
    file: textOf(file),
    line: Number.isSafeInteger(line) ? (line as number) : undefined,
    direct: flag(direct),
    dev: flag(dev),
    via: Array.isArray(via)
      ? via.slice(0, MAX_VIA).flatMap((one) => textOf(one, 300) ?? [])
      : undefined,
    local: flag(local),
    range: textOf(range, 100),
    gap: GAPS.find((one) => one === gap),
  };
}

export function readListed(entry: unknown, index: number): AssetComponent {
  const place = `item ${index + 1}`;
  const fields = fieldsOf(entry, place);
  const read = (field: keyof typeof MAX_LENGTHS): string | null => {
    const value = fields[field] ?? '';
    // A number is refused too: 1.10 would arrive as 1.1.
    if (typeof value !== 'string' || value.length > MAX_LENGTHS[field]) {
      return refuse(place, `must give ${field} as text of up to ${MAX_LENGTHS[field]} characters`);
    }
    return storableText(value).trim() || null;
  };
  const [spelling, version] = [read('ecosystem'), read('version')];
  const name = read('name') ?? refuse(place, 'must have a name');
  // An SBOM can list a component with no ecosystem, and then a client may send it back.
  if (!spelling && fields.ecosystem !== null) refuse(place, 'must have an ecosystem or a purl');
  const ecosystem = spelling && knownEcosystem(spelling);
  // No advisory would ever match such a name, so it would pass as clean.
  if (ecosystem && /[\s=<>]|.@/.test(name.replace(/\s*\[.*\]$/, ''))) {
    refuse(place, 'has more than a name in `name`: give the version in `version`');
  }
  return { ecosystem: ecosystem ?? spelling, name, version, ...usageOf(fields) };
}
