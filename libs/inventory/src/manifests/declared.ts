// What each kind of manifest asks for.
import { satisfies, validRange } from '@renovatebot/pep440';
import semver from 'semver';
import { parse as parseToml } from 'smol-toml';
import { splitSpecifier } from '../formats/package-json.js';
import { entriesOf, type Fields, fieldsOf, keysOf, listOf, textOf } from '../model/fields.js';

export interface Dependency {
  name: string;
  /** The one version that it allows. */
  pin?: string;
  /** Absent where its range is not read. */
  allows?: (version: string) => boolean;
  /** As Yarn's lockfile repeats it. */
  descriptor?: string;
  /** A lockfile that is up to date can lack it, or have it under another name. */
  isConditional?: boolean;
}

export interface Declared {
  /** The project's own. */
  name?: string;
  dependencies: Dependency[];
  /** It may have more, which only running it would show. */
  isOpenEnded?: boolean;
  /** The text of what it forces on its packages, whatever their ranges say. */
  overrides?: string;
}

const valuesOf = (...tables: unknown[]): unknown[] => entriesOf(...tables).map(([, one]) => one);
const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] as string);
const named = (names: string[]): Dependency[] => names.map((name) => ({ name }));

export function packageJson(text: string): Declared {
  const manifest = fieldsOf(JSON.parse(text));
  const optional = fieldsOf(manifest.optionalDependencies);
  const all = entriesOf(manifest.dependencies, manifest.devDependencies, optional);
  const dependencies = all.flatMap(([key, value]): Dependency | [] => {
    const wanted = String(value);
    if (/^(file:|link:|portal:|workspace:|\.{1,2}\/)/.test(wanted)) return [];
    const isAlias = /^npm:[@a-z]/i.test(wanted);
    const [name, range] = isAlias ? splitSpecifier(wanted.slice('npm:'.length)) : [key, wanted];
    return {
      name,
      pin: /^\d+\.\d+\.\d+(-[\w.-]+)?$/.exec(range)?.[0],
      allows: semver.validRange(range)
        ? (version) => semver.satisfies(version, range, { includePrerelease: true })
        : undefined,
      descriptor: `${key}@${wanted}`,
      isConditional: key in optional || /[:/]/.test(range),
    };
  });
  const overrides = JSON.stringify([manifest.overrides, manifest.resolutions]);
  return { name: textOf(manifest.name), dependencies, overrides };
}

/** Takes lists of lines such as `httpx[socks]==0.27; python_version > "3.9"`. */
function requirementsIn(...lists: unknown[]): Dependency[] {
  return lists.flatMap(listOf).flatMap((one) => {
    const line = textOf(one) ?? '';
    const [, name, pin] =
      /^([a-z\d][\w.-]*)(?:\[.*?\])?[ (]*(?:== *([\w.!+]+)(?![\w.*]))?/i.exec(line) ?? [];
    if (!name || /@ *(file:|\.|\{root)/.test(line)) return [];
    const range = /^[^;@<>=~!]*([<>=~!][^;)]*)/.exec(line)?.[1]?.trim();
    const allows =
      range && validRange(range)
        ? (version: string): boolean => satisfies(version, range, { prereleases: true })
        : undefined;
    return { name, pin, allows, isConditional: /;|^\S+:\/\//.test(line) };
  });
}

/** Poetry's and Pipenv's tables, by name. */
function tabled(...tables: unknown[]): Dependency[] {
  return entriesOf(...tables).flatMap(([name, value]) => {
    const { path, python, markers, platform, file } = fieldsOf(value);
    if (name === 'python' || path) return [];
    return { name, isConditional: Boolean(python ?? markers ?? platform ?? file) };
  });
}

export function pyproject(text: string): Declared {
  const manifest = parseToml(text);
  const project = fieldsOf(manifest.project);
  const tool = (name: string): Fields => fieldsOf(fieldsOf(manifest.tool)[name]);
  const poetry = tool('poetry');
  const groups = valuesOf(
    project['optional-dependencies'],
    manifest['dependency-groups'],
    tool('pdm')['dev-dependencies'],
  );
  const poetryGroups = valuesOf(poetry.group).map((group) => fieldsOf(group).dependencies);
  return {
    name: textOf(project.name ?? poetry.name),
    overrides: JSON.stringify([tool('uv')['override-dependencies'], tool('pdm').resolution]),
    dependencies: [
      ...requirementsIn(project.dependencies, tool('uv')['dev-dependencies'], ...groups),
      ...tabled(poetry.dependencies, poetry['dev-dependencies'], ...poetryGroups),
    ],
  };
}

export function pipfile(text: string): Declared {
  const manifest = parseToml(text);
  return { dependencies: tabled(manifest.packages, manifest['dev-packages']) };
}

const withoutComments = (text: string): string => text.replace(/(^|[ \t])#.*/gm, '');

export function requirementsInput(text: string): Declared {
  return { dependencies: requirementsIn(withoutComments(text).split('\n')) };
}

export function setupPy(text: string): Declared {
  const code = withoutComments(text);
  const list = /install_requires['"]? *[=:] *\[((?:\s*(?:"[^"\n]*"|'[^'\n]*'),?)*)\s*\]/.exec(code);
  const lines = list?.[1]?.match(/"[^"]*"|'[^']*'/g)?.map((line) => line.slice(1, -1));
  return {
    dependencies: requirementsIn(lines),
    isOpenEnded: !list && code.includes('install_requires'),
  };
}

export function setupCfg(text: string): Declared {
  const [value = ''] = captured(
    withoutComments(text),
    /^install_requires *=(.*(\n([ \t].*)?$)*)/gm,
  );
  const isInFile = /^\s*file:/.test(value);
  return { dependencies: isInFile ? [] : requirementsIn(value.split('\n')), isOpenEnded: isInFile };
}

export function condaEnvironment(text: string): Declared {
  const [list = ''] = captured(withoutComments(text), /^dependencies *:(.*(\n([ \t-].*)?$)*)/gm);
  const lines = list.split(/[\n,[]/).map((line) => line.replace(/^[\s"']*(- +)?["']?(\S+::)?/, ''));
  return { dependencies: requirementsIn(lines).filter(({ name }) => !/^(python|pip)$/.test(name)) };
}

export function cargoToml(text: string): Declared {
  const manifest = parseToml(text);
  const tables = [manifest, ...valuesOf(manifest.target)]
    .map(fieldsOf)
    .flatMap((one) => [one.dependencies, one['dev-dependencies'], one['build-dependencies']]);
  const dependencies = entriesOf(...tables).flatMap(([key, value]) => {
    const { package: renamed, path, workspace } = fieldsOf(value);
    return path ? [] : { name: textOf(renamed) ?? key, isConditional: Boolean(workspace) };
  });
  return { name: textOf(fieldsOf(manifest.package).name), dependencies };
}

/** A Gemfile is a program, so a gem in a block or with options may be left out by a condition. */
export function gemfile(text: string): Declared {
  const lines = [...text.matchAll(/^([ \t]*)gem[ (]+['"]([\w.-]+)['"](.*)/gm)];
  const dependencies = lines.map(([, indent, name = '', rest = '']) => ({
    name,
    isConditional: indent !== '' || /\b(if|unless|install_if|platforms?)\b/.test(rest),
  }));
  return { dependencies, isOpenEnded: true };
}

export function composerJson(text: string): Declared {
  const manifest = fieldsOf(JSON.parse(text));
  const names = keysOf(manifest.require, manifest['require-dev']);
  // Those with no vendor are PHP and its extensions.
  return { dependencies: named(names.filter((name) => name.includes('/'))) };
}

export function gradleBuild(text: string): Declared {
  const names = captured(
    text,
    /^[ \t]*(?:implementation|api|runtimeOnly)[ (]+['"]([\w.-]+:[\w.-]+)[:'"]/gm,
  );
  return { dependencies: named(names), isOpenEnded: /\bdependencies\s*\{/.test(text) };
}

export function dotnetProject(text: string): Declared {
  const xml = text.replace(/<!--[^]*?(-->|$)/g, '');
  const isConditional = /<(ItemGroup|When|PackageReference)\s[^<>]*Condition/.test(xml);
  const names = captured(xml, /<PackageReference\s+Include="([\w.-]+)"/g);
  return {
    dependencies: names.map((name) => ({ name, isConditional })),
    isOpenEnded: xml.includes('<PackageReference'),
  };
}
