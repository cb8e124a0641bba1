import { packageKey } from '../model/ecosystems.js';
import type { Entry, Format, SourceFile } from './format.js';

const REQUIREMENT = /^([a-z\d][\w.-]*) *(?:\[[^\]]*\])? *(\(? *[<>=!~].*|@.*)?$/i;
const INCLUDE = /^(-r|--requirement|-c|--constraint)[ =]*(.+)$/;
const MAX_INCLUDES = 200;

interface Line {
  text: string;
  number: number;
  /** What pip-compile says has brought it in. */
  via: string[];
}

/** `marker` says where the line applies, as in `python_version < "3"`. */
type Requirement = Entry & { marker: string };

interface Reading {
  entries: Requirement[];
  /** Constraints install nothing, but pin what is asked for without a version. */
  constraints: Requirement[];
  seen: Set<string>;
}

const CONSTRAINTS = /(^|\/)([^/]*[._-])?constraints([._-][^/]*)?\.txt$/i;
const REQUIREMENTS =
  /(^|\/)([^/]*requirements[^/]*|([^/]*[._-])?reqs([._-][^/]*)?|requirements\/.+)\.txt$|(^|\/)requirements(-\w+)?\.lock$/i;

export function isConstraintsFile(path: string): boolean {
  return CONSTRAINTS.test(path) && !REQUIREMENTS.test(path);
}

export const requirements: Format = {
  ecosystem: 'PyPI',
  files: new RegExp(`${REQUIREMENTS.source}|${CONSTRAINTS.source}`, 'i'),
  signature: /^[a-z\d][\w.-]*(\[[^\]\n]*\])? *([=<>~!]=) *\d|^-r /im,
  read(file) {
    const reading: Reading = { entries: [], constraints: [], seen: new Set([`-r ${file.path}`]) };
    readInto(reading.entries, file, reading);
    const pinned = reading.constraints.concat(reading.entries).filter(({ version }) => version);
    const keyOf = (name: string, marker: string): string => `${packageKey('PyPI', name)};${marker}`;
    const pins = new Map(pinned.map(({ name, marker, version }) => [keyOf(name, marker), version]));
    return reading.entries.map(({ marker, ...entry }) => {
      const version =
        entry.version ?? pins.get(keyOf(entry.name, marker)) ?? pins.get(keyOf(entry.name, ''));
      return version ? { ...entry, version, range: undefined } : entry;
    });
  },
};

function readInto(entries: Requirement[], file: SourceFile, reading: Reading): void {
  for (const line of linesOf(file.text)) {
    const [, option, path] = INCLUDE.exec(line.text) ?? [];
    if (option && path) {
      const isConstraint = option.includes('-c') || entries === reading.constraints;
      const included = file.open(path.replace(/^["']|["']$/g, ''));
      const key = `${isConstraint ? '-c' : '-r'} ${included?.path}`;
      if (!included || reading.seen.size > MAX_INCLUDES) {
        file.problem(
          `It includes ${path.replace(/\/\/.*@/, '//')}, which was not read.`,
          line.number,
        );
      } else if (reading.seen.size < reading.seen.add(key).size) {
        readInto(isConstraint ? reading.constraints : entries, included, reading);
      }
      continue;
    }
    const entry = entryOf(line, file);
    const marker = /;(.*?)( --|$)/.exec(line.text)?.[1]?.replace(/[\s'"]/g, '') ?? '';
    if (entry)
      entries.push({ ...entry, ...originOf(line), marker, file: file.path, line: line.number });
  }
}

/** Joins continued lines, and drops comments. */
function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let [isContinued, isInVia] = [false, false];
  for (const [at, raw] of text.split('\n').entries()) {
    const hash = raw.search(/(^|\s)#/);
    const [code, comment] =
      hash < 0 ? [raw.trim(), ''] : [raw.slice(0, hash).trim(), raw.slice(hash).trim()];
    const part = code.replace(/\\$/, '').trim();
    if (isContinued) (lines.at(-1) as Line).text += ` ${part}`;
    else if (code) lines.push({ text: part, number: at + 1, via: [] });
    isContinued = code.endsWith('\\');
    isInVia = /^# via\b/.test(comment) || (isInVia && comment.startsWith('#   '));
    if (isInVia) lines.at(-1)?.via.push(comment.replace(/^#( via)? */, ''));
  }
  return lines;
}

function originOf(line: Line): Pick<Entry, 'direct' | 'via'> {
  const parents = line.via.filter((one) => one && !one.startsWith('-c '));
  if (parents.length === 0) return {};
  const isDirect = parents.some((one) => /^-r |\(.*\.(toml|py|cfg).*\)$/.test(one));
  return isDirect ? { direct: true } : { direct: false, via: parents[0]?.split(',', 1) };
}

function entryOf({ text, number }: Line, file: SourceFile): Entry | null {
  const wanted = (text.replace(/^(-e|--editable)[ =]*/, '').split(/;|\s-/, 1)[0] as string).trim();
  if (wanted.startsWith('-')) return null;
  const [, name, specifier = ''] = REQUIREMENT.exec(wanted) ?? [];
  const wheel = /([a-z\d][\w.]*)-(\d[\w.!+]*?)(-.*\.whl|\.tar\.gz|\.zip)($|[#?])/iy.exec(
    wanted.split('/').at(-1) ?? '',
  );
  if (wheel)
    return {
      name: specifier ? (name as string) : (wheel[1] as string),
      version: wheel[2] as string,
    };
  if (name) return pinOf(name, specifier);
  if (/^(\.|\/|file:)/.test(wanted)) return null;
  const fromUrl =
    /#egg=([\w.-]+)/.exec(wanted) ??
    /\/([\w.-]+)\/(-\/)?(archive|zipball|tarball)\//.exec(wanted) ??
    /\/([\w.-]+?)(\.git)?(@[^/]*)?$/.exec(wanted);
  if (fromUrl && /^[a-z+]+(:\/\/|@)/.test(wanted))
    return { name: fromUrl[1] as string, version: null };
  file.problem('This line is no requirement that pip would take.', number);
  return null;
}

function pinOf(name: string, specifier: string): Entry {
  if (specifier.startsWith('@'))
    return { name, version: null, local: /^@ *file:/.test(specifier) || undefined };
  const range = specifier.replace(/[\s()]/g, '');
  const exact = range
    .split(',')
    .map((part) => /^===?([^*=]+)$/.exec(part)?.[1])
    .find(Boolean);
  return exact ? { name, version: exact } : { name, version: null, range: range || undefined };
}
