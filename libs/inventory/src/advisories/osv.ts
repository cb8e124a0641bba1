import cvssCalculator from 'ae-cvss-calculator';
import { cvssSeverity, type Level, LEVELS } from '#scoring';
import { type Fields, fieldsOf, objectsOf, textOf, textsOf } from '../model/fields.js';
import type { Advisory } from './advisory.js';
import { EMBEDDED_MALICIOUS_CODE } from './malware.js';
import { readAffected } from './osv-ranges.js';

const CVE_ID = /^CVE-\d{4}-\d{4,19}$/;
const MAX_TITLE = 200;

function cvesAmong(ids: string[]): string[] {
  return [...new Set(ids.map((id) => id.toUpperCase()))].filter((id) => CVE_ID.test(id)).sort();
}

/** Reads a record in the OSV schema. The caller checks its id, and whether it is withdrawn. */
export function readOsv(id: string, record: Fields): Advisory {
  const description = textOf(record.details, 8000);
  const aliases = textsOf(record.aliases, 200).slice(0, 100);
  const affected = objectsOf(record.affected);
  // RustSec and some others keep their own fields with each package.
  const specific = {
    ...fieldsOf(affected[0]?.database_specific),
    ...fieldsOf(record.database_specific),
  };
  const cvss = bestCvss([record, ...affected].flatMap(({ severity }) => objectsOf(severity)));
  const related = cvesAmong([...textsOf(record.related), ...textsOf(record.upstream)]).slice(0, 20);
  return {
    title: textOf(record.summary, MAX_TITLE) ?? firstSentence(description) ?? id,
    description,
    published: textOf(record.published),
    cves: cvesAmong([id, ...aliases]),
    aliases: aliases.filter((alias) => !CVE_ID.test(alias.toUpperCase())),
    related: related.length > 0 ? related : undefined,
    cvss,
    severity: severityOf(cvss, specific),
    cwes: cwesOf(specific),
    packages: affected.flatMap((entry) => readAffected(entry) ?? []),
  };
}

/** Such as "Shed is a library for gardens", which says nothing of the flaw. */
export function isIntroduction(sentence: string): boolean {
  return /^\S+( \S+){0,4}(?<!\bthere) is (an?|the) (?!.*(vulnerab|flaw|attack|malicious))/i.test(
    sentence,
  );
}

function firstSentence(text: string | undefined): string | undefined {
  const [first, second] =
    text
      ?.slice(0, 3 * MAX_TITLE)
      .replace(/\s+/g, ' ')
      .split(/\. (?=[A-Z])/, 2) ?? [];
  const sentence = second && isIntroduction(first ?? '') ? second : first;
  return sentence && sentence.length > 140 ? `${textOf(sentence, 139)}…` : sentence;
}

const VECTORS = [
  ['3.1', cvssCalculator.Cvss3P1],
  ['3.0', cvssCalculator.Cvss3P0],
  ['4.0', cvssCalculator.Cvss4P0],
] as const;

/** OSV gives vectors and no scores. */
function bestCvss(severities: Fields[]): Advisory['cvss'] {
  const vectors = textsOf(
    severities.map(({ score }) => score),
    200,
  );
  for (const [version, Calculator] of VECTORS) {
    const vector = vectors.find((one) => one.startsWith(`CVSS:${version}/`));
    if (!vector) continue;
    try {
      const calculator = new Calculator(vector);
      if (!calculator.isBaseFullyDefined()) continue;
      const { base, overall } = calculator.calculateScores();
      return { score: base ?? overall, version, vector };
    } catch {
      // A broken vector is no score, and another version may have a good one.
    }
  }
  return undefined;
}

function severityOf(cvss: Advisory['cvss'], specific: Fields): Level | undefined {
  // That a crate is unmaintained is no flaw in it.
  if (specific.informational === 'unmaintained') return 'LOW';
  const word = textOf(specific.severity)?.toUpperCase().replace('MODERATE', 'MEDIUM');
  const rating = cvss && cvssSeverity(cvss.score, cvss.version);
  return LEVELS.find((level) => level === word) ?? LEVELS.find((level) => level === rating);
}

function cwesOf({ cwe_ids, categories }: Fields): string[] | undefined {
  const stated = textsOf(cwe_ids).filter((cwe) => /^CWE-\d{1,6}$/.test(cwe));
  if (textsOf(categories).includes('malicious')) stated.unshift(EMBEDDED_MALICIOUS_CODE);
  return stated.length > 0 ? stated.slice(0, 20) : undefined;
}
