import { type Fields, groupBy, objectsOf, textOf, textsOf } from '../model/fields.js';
import { type Entry, type Format, jsonOf, type SourceFile, expect } from './format.js';
import { fromPlainGraph, type Node } from './graph.js';
import { isContainer, sbomEntry } from './sbom-component.js';

interface Document {
  packages: Record<'id' | 'purl' | 'name' | 'version', unknown>[];
  edges: { from: unknown; to: unknown; dev?: boolean }[];
  /** The ids of what the document is about. */
  subjects: unknown[];
}

const FILES = /(^|[/._-])(s?bom|spdx3?)\.json(ld)?$|\.spdx$/i;

export const spdx2: Format = {
  ecosystem: null,
  files: FILES,
  signature: /"spdxVersion"\s*:/,
  read(file) {
    const document = jsonOf(file);
    const relationships = objectsOf(document.relationships);
    const packages = objectsOf(document.packages).map((one) => ({
      id: one.SPDXID,
      purl: objectsOf(one.externalRefs).find(({ referenceType }) => referenceType === 'purl')
        ?.referenceLocator,
      name: one.name,
      version: one.versionInfo,
    }));
    const edges = relationships.flatMap(
      ({ spdxElementId: one, relatedSpdxElement: other, relationshipType }) => {
        const type = String(relationshipType);
        if (type === 'DEPENDS_ON') return { from: one, to: other };
        return type.endsWith('DEPENDENCY_OF')
          ? { from: other, to: one, dev: /^(DEV|TEST)_/.test(type) }
          : [];
      },
    );
    const described = relationships.filter(
      ({ relationshipType }) => relationshipType === 'DESCRIBES',
    );
    const subjects = [
      ...textsOf(document.documentDescribes),
      ...described.map((one) => one.relatedSpdxElement),
    ];
    return entriesOf(file, { packages, edges, subjects });
  },
};

export const spdx3: Format = {
  ecosystem: null,
  files: FILES,
  signature: /^\s*\{[^]*spdx\.(org|dev|github\.io)\/[\w/-]*v?3\.\d/,
  read(file) {
    const graph = objectsOf(jsonOf(file)['@graph']);
    const packages = graph
      .filter(({ type }) => type === 'software_Package' || type === 'ai_AIPackage')
      .map((one) => ({
        id: one.spdxId,
        purl: purlOf(one),
        name: one.name,
        version: one.software_packageVersion,
      }));
    const edges = graph
      .filter(({ relationshipType }) => relationshipType === 'dependsOn')
      .flatMap(({ from, to, scope }) =>
        textsOf(to).map((id) => ({
          from,
          to: id,
          dev: scope === 'development' || scope === 'test',
        })),
      );
    return entriesOf(file, {
      packages,
      edges,
      subjects: graph.flatMap(({ rootElement }) => textsOf(rootElement)),
    });
  },
};

function purlOf({ software_packageUrl, externalIdentifier }: Fields): unknown {
  const listed = objectsOf(externalIdentifier).find(
    (one) => one.externalIdentifierType === 'packageUrl',
  );
  return software_packageUrl ?? listed?.identifier;
}

function entriesOf(file: SourceFile, { packages, edges, subjects }: Document): Entry[] {
  const outgoing = groupBy(edges, ({ from }) => String(from));
  const incoming = groupBy(edges, ({ to }) => String(to));
  const needsOf = (id: unknown): string[] =>
    outgoing.get(String(id))?.map(({ to }) => String(to)) ?? [];
  const isSubject = new Set(subjects);
  const holdsOthers =
    packages.length > 1 && packages.filter(({ id }) => isSubject.has(id)).length === 1;
  const nodes = new Map<string, Node>();
  for (const [at, one] of packages.entries()) {
    const entry = sbomEntry(one);
    if (!entry || (isSubject.has(one.id) && isContainer(entry, holdsOthers))) continue;
    const id = textOf(one.id);
    nodes.set(id && !nodes.has(id) ? id : `#${at}`, {
      ...entry,
      line: file.lineOf(`"${textOf(one.purl, 2000) ?? entry.name}"`),
      dev: incoming.get(id ?? '')?.every(({ dev }) => dev) || undefined,
      needs: needsOf(id),
    });
  }
  expect(nodes.size > 0, 'it lists no package');
  return fromPlainGraph(nodes, subjects.flatMap(needsOf));
}
