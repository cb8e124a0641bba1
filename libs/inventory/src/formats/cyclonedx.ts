import type { Element } from '@xmldom/xmldom';
import { type Fields, fieldsOf, objectsOf, textOf, textsOf } from '../model/fields.js';
import {
  elementsOf,
  type Entry,
  expect,
  type Format,
  jsonOf,
  type SourceFile,
  textIn,
  xmlOf,
} from './format.js';
import { fromPlainGraph, type Node } from './graph.js';
import { isContainer, sbomEntry } from './sbom-component.js';

export const cycloneDxJson: Format = {
  ecosystem: null,
  files: /(^|[/._-])(s?bom|cdx|cyclonedx)\.json$/i,
  signature: /"bomFormat"\s*:\s*"CycloneDX"/,
  read: (file) => readBom(file, jsonOf(file)),
};

export const cycloneDxXml: Format = {
  ecosystem: null,
  files: /(^|[/._-])(s?bom|cdx|cyclonedx)\.xml$/i,
  signature: /cyclonedx\.org\/schema\/bom/,
  read(file) {
    const bom = xmlOf(file);
    const dependencies = elementsOf(bom, 'dependencies', 'dependency').map((element) => ({
      ref: element.getAttribute('ref'),
      dependsOn: elementsOf(element, 'dependency').map((one) => one.getAttribute('ref')),
    }));
    const [component] = elementsOf(bom, 'metadata', 'component').map(asJson);
    const components = elementsOf(bom, 'components', 'component').map(asJson);
    return readBom(file, { metadata: { component }, components, dependencies });
  },
};

function asJson(element: Element): Fields {
  const children = ['name', 'version', 'purl', 'scope'].map((name) => [
    name,
    textIn(element, name),
  ]);
  return {
    ...(Object.fromEntries(children) as Fields),
    type: element.getAttribute('type'),
    'bom-ref': element.getAttribute('bom-ref'),
    line: element.lineNumber,
    components: elementsOf(element, 'components', 'component').map(asJson),
  };
}

/** A component can hold others, and so can the one that the document is about. */
export function componentsIn(bom: Fields): Fields[] {
  const within = ({ components = [] }: Fields): Fields[] => {
    expect(components === null || Array.isArray(components), 'its components are no list');
    return objectsOf(components).flatMap((one) => [one, ...within(one)]);
  };
  return [...within(fieldsOf(fieldsOf(bom.metadata).component)), ...within(bom)];
}

/** These have no advisories. An application with no package URL only groups other components. */
function isPackage({ type, purl }: Fields): boolean {
  return purl
    ? type !== 'file'
    : !/^(file|data|application|cryptographic-asset)$/.test(String(type));
}

function readBom(file: SourceFile, bom: Fields): Entry[] {
  const edges = new Map(
    objectsOf(bom.dependencies).map(({ ref, dependsOn }) => [ref, textsOf(dependsOn)]),
  );
  const nodes = new Map<string, Node>();
  const subject = fieldsOf(fieldsOf(bom.metadata).component);
  const parts = componentsIn(bom).filter(isPackage);
  for (const [at, component] of [...(subject.purl ? [subject] : []), ...parts].entries()) {
    const { purl, name, version, line } = component;
    const entry = sbomEntry({ purl, name, version });
    const ref = textOf(component['bom-ref']);
    if (!entry || (component === subject && isContainer(entry, parts.length > 0))) continue;
    // With no version, what lists its parts is the project itself. With one, it may be anyone's release.
    const isOwn = component === subject && parts.length > 0 && !entry.version;
    nodes.set(ref && !nodes.has(ref) ? ref : `#${at}`, {
      ...entry,
      line: typeof line === 'number' ? line : file.lineOf(`"${textOf(purl, 2000) ?? entry.name}"`),
      dev: isForDevelopment(component) || undefined,
      local: isOwn || undefined,
      needs: edges.get(ref) ?? [],
    });
  }
  expect(nodes.size > 0, 'it lists no package');
  return fromPlainGraph(nodes, edges.get(subject['bom-ref']) ?? []);
}

function isForDevelopment({ scope, properties }: Fields): boolean {
  const isMarked = ({ name, value }: Fields): boolean =>
    name === 'cdx:npm:package:development' && value === 'true';
  return scope === 'excluded' || objectsOf(properties).some(isMarked);
}
