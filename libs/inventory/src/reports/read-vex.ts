import { componentsIn } from '../formats/cyclonedx.js';
import { expect } from '../formats/format.js';
import { packageKey } from '../model/ecosystems.js';
import { type Fields, fieldsOf, listOf, objectsOf, textOf, textsOf } from '../model/fields.js';
import type { Package, PackageRef } from '../model/package.js';
import { fromPurl } from '../model/purl.js';

export interface VexStatement {
  /** The flaw's ids, in upper case. */
  ids: string[];
  /** Null stands for the product as a whole, which is taken to be what is audited. */
  subjects: (PackageRef | null)[];
  /** It says that the flaw does not apply, or has been fixed. */
  clears: boolean;
  reason: string;
  time: number;
}

/** An image, a repository or an address stands for the product. Any other package is only itself. */
const PRODUCT = /^(pkg:(oci|docker|github)\/|https?:\/\/)\S/;

/** Reads OpenVEX or CycloneDX. `own` are the project's own packages, which stand for the product. */
export function readVex(json: unknown, own: Package[]): VexStatement[] {
  const document = fieldsOf(json);
  expect(document.statements ?? document.bomFormat, 'it is neither OpenVEX nor CycloneDX');
  const ownKeys = new Set(own.map(({ ecosystem, name }) => packageKey(ecosystem ?? '', name)));
  const subjectsOf: SubjectsOf = (id) => {
    if (PRODUCT.test(id)) return [null];
    const named = fromPurl(id);
    if (!named) return [];
    return [ownKeys.has(packageKey(named.ecosystem ?? '', named.name)) ? null : named];
  };
  return document.statements ? openVex(document, subjectsOf) : cycloneDxVex(document, subjectsOf);
}

type SubjectsOf = (id: string) => VexStatement['subjects'];

const upperCase = (ids: unknown[]): string[] => textsOf(ids).map((id) => id.toUpperCase());
const timeOf = (...times: unknown[]): number => Date.parse(textsOf(times)[0] ?? '') || 0;

function openVex(document: Fields, subjectsOf: SubjectsOf): VexStatement[] {
  // Before version 0.2, products and vulnerabilities were plain strings.
  const idOf = (item: unknown): string =>
    textOf(fieldsOf(fieldsOf(item).identifiers).purl ?? fieldsOf(item)['@id'] ?? item, 2000) ?? '';
  return objectsOf(document.statements).map((statement) => {
    const { vulnerability, status, justification, impact_statement } = statement;
    const subjects = listOf(statement.products).flatMap((product) => {
      const parts = listOf(fieldsOf(product).subcomponents ?? statement.subcomponents);
      return parts.length > 0
        ? parts.flatMap((part) => fromPurl(idOf(part)) ?? [])
        : subjectsOf(idOf(product));
    });
    return {
      ids: upperCase([
        vulnerability,
        fieldsOf(vulnerability).name,
        ...listOf(fieldsOf(vulnerability).aliases),
      ]),
      subjects,
      clears: status === 'not_affected' || status === 'fixed',
      reason: textsOf([status, justification, impact_statement]).join(': '),
      time: timeOf(statement.timestamp, document.timestamp),
    };
  });
}

const CLEARING = ['not_affected', 'false_positive', 'resolved', 'resolved_with_pedigree'];

function cycloneDxVex(bom: Fields, subjectsOf: SubjectsOf): VexStatement[] {
  const product = fieldsOf(fieldsOf(bom.metadata).component)['bom-ref'];
  const purls = new Map(componentsIn(bom).map((one) => [one['bom-ref'], textOf(one.purl, 2000)]));
  const affectedBy = ({ ref, versions }: Fields): (PackageRef | null)[] => {
    if (ref !== undefined && ref === product) return [null];
    // A link into another BOM ends in the reference, which is often a package URL.
    const purl =
      purls.get(ref) ?? unescape(textOf(ref, 2000)?.replace(/^urn:cdx:[^#]*#/, '') ?? '');
    const [subject] = fromPurl(purl) ? subjectsOf(purl) : [];
    if (subject === undefined) return [];
    if (!subject || subject.version || !versions) return [subject];
    return textsOf(objectsOf(versions).map(({ version }) => version)).map((version) => ({
      ...subject,
      version,
    }));
  };
  return objectsOf(bom.vulnerabilities).flatMap(({ id, references, affects, analysis }) => {
    const { state, justification, detail, lastUpdated } = fieldsOf(analysis);
    if (!state) return [];
    return {
      ids: upperCase([id, ...objectsOf(references).map((one) => one.id)]),
      subjects: objectsOf(affects).flatMap(affectedBy),
      clears: CLEARING.includes(state as string),
      reason: textsOf([state, justification, detail]).join(': '),
      time: timeOf(lastUpdated, fieldsOf(bom.metadata).timestamp),
    };
  });
}

/** The newest statement on this flaw in this package. */
export function statementOn(
  statements: VexStatement[],
  ids: string[],
  where: PackageRef,
): VexStatement | undefined {
  const keyOf = ({ ecosystem, name }: PackageRef): string => packageKey(ecosystem ?? '', name);
  const bare = (version: string | null): string | undefined => version?.replace(/^v/, '');
  const covers = (subject: PackageRef | null): boolean =>
    !subject ||
    (keyOf(subject) === keyOf(where) &&
      (!subject.version || bare(subject.version) === bare(where.version)));
  const wanted = upperCase(ids);
  return statements
    .filter((one) => one.ids.some((id) => wanted.includes(id)) && one.subjects.some(covers))
    .sort((a, b) => a.time - b.time)
    .at(-1);
}
