import type { Element } from '@xmldom/xmldom';
import {
  elementsOf,
  type Entry,
  expect,
  type Format,
  type SourceFile,
  textIn,
  xmlOf,
} from './format.js';

const MAX_PARENTS = 10;
const MAX_PROFILES = 100;
const MAX_LENGTH = 500;

interface Pom {
  file: SourceFile;
  project: Element;
}

export const pom: Format = {
  ecosystem: 'Maven',
  files: /(^|\/)pom\.xml$/,
  signature: /<project[\s>][^]{0,2000}<(modelVersion|artifactId)>/,
  read(file) {
    const lineage = lineageOf(file);
    // Any profile may be the one that is built.
    const profiles = lineage.flatMap((one) =>
      elementsOf(one.project, 'profiles', 'profile')
        .filter((profile) => profile.getElementsByTagName('dependency').length > 0)
        .map((profile) => ({ file: one.file, project: profile })),
    );
    expect(
      profiles.length <= MAX_PROFILES,
      `it has over ${MAX_PROFILES} profiles with dependencies`,
    );
    const entries = [
      entriesOf(file, lineage),
      ...profiles.map((one) => entriesOf(file, lineage, one)),
    ].flat();
    if (entries.some(({ direct }) => direct)) {
      file.note(
        'It names no transitive packages. For those, give an SBOM from the CycloneDX Maven plugin.',
      );
    }
    return entries;
  },
};

/** With a profile, they are those of a build in which it is active. */
function entriesOf(file: SourceFile, lineage: Pom[], profile?: Pom): Entry[] {
  const layers = [...lineage.toReversed(), ...(profile ? [profile] : [])];
  const resolve = interpolator((lineage[0] as Pom).project, layers);
  const declared = (...path: string[]): Entry[] =>
    layers.flatMap((one) =>
      elementsOf(one.project, ...path, 'dependencies', 'dependency').map((element) =>
        entryOf(one, element, resolve),
      ),
    );
  const managed = new Map(declared('dependencyManagement').map((entry) => [entry.name, entry]));
  const used = new Map(declared().map((entry) => [entry.name, entry]));
  const ownGroup = `${resolve('${project.groupId}')}:`;
  const direct = [...used.values()].map((entry): Entry => {
    const { version, range } =
      (entry.version ?? entry.range) ? entry : (managed.get(entry.name) ?? entry);
    const isModule = entry.name.startsWith(ownGroup) && version === resolve('${project.version}');
    return {
      ...entry,
      version,
      range,
      direct: true,
      dev: entry.dev ?? managed.get(entry.name)?.dev ?? false,
      local: isModule || undefined,
    };
  });
  // A managed version that nothing here asks for is there to pin a transitive package.
  const pins = [...managed.values()].filter(
    (entry) => entry.file === file.path && !used.has(entry.name),
  );
  return [...direct, ...pins];
}

/** The project, and those of its parents that are on disk. */
function lineageOf(file: SourceFile): Pom[] {
  const lineage = [{ file, project: xmlOf(file) }];
  expect(lineage[0]?.project.localName === 'project', 'it is no Maven project');
  for (const child of lineage) {
    const [parent] = elementsOf(child.project, 'parent');
    if (!parent || lineage.length > MAX_PARENTS) break;
    const path = textIn(parent, 'relativePath') ?? '..';
    const found = child.file.open(path.endsWith('.xml') ? path : `${path}/pom.xml`);
    const project = found && xmlOf(found);
    if (project && textIn(project, 'artifactId') === textIn(parent, 'artifactId'))
      lineage.push({ file: found, project });
  }
  return lineage;
}

/** A later layer's property replaces an earlier one's. */
function interpolator(project: Element, layers: Pom[]): (text: string) => string {
  const properties = new Map(
    layers.flatMap((one) =>
      elementsOf(one.project, 'properties', '*').map((element) => [
        element.localName,
        element.textContent?.trim(),
      ]),
    ),
  );
  for (const field of ['groupId', 'artifactId', 'version']) {
    const inherited = textIn(project, 'parent', field);
    properties.set(`project.parent.${field}`, inherited);
    for (const prefix of ['project', 'pom'])
      properties.set(`${prefix}.${field}`, textIn(project, field) ?? inherited);
  }
  const once = (text: string): string =>
    text
      .slice(0, MAX_LENGTH)
      .replace(
        /\$\{([^}]+)\}/g,
        (whole, name: string) => properties.get(name)?.slice(0, MAX_LENGTH) ?? whole,
      );
  // A property can name another.
  return (text) => once(once(once(once(text))));
}

function entryOf({ file }: Pom, element: Element, resolve: (text: string) => string): Entry {
  const field = (name: string): string => resolve(textIn(element, name) ?? '');
  const version = field('version').replace(/^\[([^,]+)\]$/, '$1');
  const isExact = /^\w[^$]*$/.test(version);
  return {
    name: `${field('groupId')}:${field('artifactId')}`,
    version: isExact ? version : null,
    range: isExact ? undefined : version || undefined,
    file: file.path,
    line: element.lineNumber,
    dev: field('scope') ? field('scope') === 'test' : undefined,
    gap: 'no_transitives',
  };
}
