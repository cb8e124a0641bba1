import cvssCalculator from 'ae-cvss-calculator';
import { cvssSeverity, type Level, LEVELS } from '#scoring';
import { beyondRanges } from '../../records/version-ranges.js';
import { schemeOf } from '../../records/ecosystems.js';
import { type Claim, CLAIM_LIMITS, type VersionSpan } from '../../records/claim.js';
import type { AffectedPackage } from '../../records/document-bodies.js';
import type { Document } from '../../records/document.js';
import { titleFrom } from '../../store/scoring/merge-claims.js';
import { cvssOf, cwesOf } from '../../records/cve-parts.js';
import {
  cveIdOf,
  cveIdsOf,
  type Fields,
  fieldsOf,
  listOf,
  objectsOf,
  required,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';

export function readAdvisory(record: Fields): Document<'advisory'> {
  const id = required(textOf(record.id), 'id');
  const modified = required(timeOf(record.modified), 'modified date');
  if (record.withdrawn) return { id, asOf: modified, body: null };

  const summary = textOf(record.summary);
  const description = textOf(record.details, CLAIM_LIMITS.description);
  const specific = fieldsOf(record.database_specific);
  const cvss = bestCvss(objectsOf(record.severity));
  const aliases = textsOf(record.aliases);
  return {
    id,
    asOf: modified,
    body: {
      title: summary ?? titleFrom(description ?? null) ?? id,
      titleInferred: summary === undefined,
      description,
      published: timeOf(record.published) ?? modified,
      modified,
      cves: cveIdsOf([id, ...aliases]),
      aliases: aliases.filter((alias) => !cveIdOf(alias)),
      cvss,
      severity: severityOf(id, cvss, specific.severity),
      cwes: cwesOf(listOf(specific.cwe_ids)),
      packages: objectsOf(record.affected).flatMap((entry) => readPackage(entry) ?? []),
    },
  };
}

const VECTORS = [
  ['3.1', cvssCalculator.Cvss3P1],
  ['3.0', cvssCalculator.Cvss3P0],
  ['4.0', cvssCalculator.Cvss4P0],
] as const;

/** OSV gives vectors and no scores. */
function bestCvss(severities: Fields[]): Claim['cvss'] {
  const vectors = textsOf(severities.map(({ score }) => score));
  for (const [version, Calculator] of VECTORS) {
    const vectorString = vectors.find((vector) => vector.startsWith(`CVSS:${version}/`));
    if (!vectorString) continue;
    try {
      const vector = new Calculator(vectorString);
      if (!vector.isBaseFullyDefined()) continue;
      const { base, overall } = vector.calculateScores();
      return cvssOf({ baseScore: base ?? overall, vectorString }, version);
    } catch {
      // A broken vector is no score, and another version may have a good one.
    }
  }
  return undefined;
}

function severityOf(id: string, cvss: Claim['cvss'], stated: unknown): Level | undefined {
  // The package itself is malware.
  if (id.startsWith('MAL-')) return 'CRITICAL';
  const word = textOf(stated)?.toUpperCase().replace('MODERATE', 'MEDIUM');
  const rating = word ?? (cvss && cvssSeverity(cvss.score, cvss.version));
  return LEVELS.find((level) => level === rating);
}

function readPackage(entry: Fields): AffectedPackage | null {
  const named = fieldsOf(entry.package);
  const [ecosystem, name] = [textOf(named.ecosystem), textOf(named.name, 500)];
  if (!ecosystem || !name) return null;
  // A GIT range holds commits, which no installed package names.
  const spans = objectsOf(entry.ranges)
    .filter(({ type }) => type === 'ECOSYSTEM' || type === 'SEMVER')
    .flatMap(({ events }) => spansOf(ecosystem, objectsOf(events)));
  const stated = { ecosystem, name, spans, versions: textsOf(entry.versions, Infinity) };
  // Most of a long list of versions repeats what the spans say.
  return { ...stated, versions: beyondRanges(stated) };
}

interface RangeEvent {
  kind: 'introduced' | 'fixed' | 'last_affected';
  version: string;
}

function spansOf(ecosystem: string, listed: Fields[]): VersionSpan[] {
  const events = listed.flatMap((event) =>
    (['introduced', 'fixed', 'last_affected'] as const).flatMap((kind) => {
      const version = textOf(event[kind]);
      return version ? { kind, version } : [];
    }),
  );
  const spans: VersionSpan[] = [];
  let open: VersionSpan | undefined;
  for (const { kind, version } of inOrder(ecosystem, events)) {
    if (kind === 'introduced') {
      if (!open) spans.push((open = version === '0' ? {} : { from: version }));
    } else if (open) {
      open[kind === 'fixed' ? 'before' : 'through'] = version;
      open = undefined;
    }
  }
  return spans;
}

/** The schema lets events come in any order. "0" is before every version. */
function inOrder(ecosystem: string, events: RangeEvent[]): RangeEvent[] {
  const scheme = schemeOf(ecosystem);
  const starts = events.filter(({ version }) => version === '0');
  const others = events.filter(({ version }) => version !== '0');
  if (!scheme || others.some(({ version }) => scheme.read(version) === null)) return events;
  const read = ({ version }: RangeEvent): string => scheme.read(version) as string;
  return [...starts, ...others.sort((a, b) => scheme.compare(read(a), read(b)))];
}
