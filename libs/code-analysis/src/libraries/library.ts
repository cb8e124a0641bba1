import type { CallSite, SettingSite } from '../values/sites.js';
import type { CheckRow, CleanerRow, Row, SettingRow, SinkRow, SourceRow, When } from './rows.js';

function expand(name: string): string[] {
  const group = /\{([^{}]*)\}/.exec(name);
  if (!group) return [name];
  return (group[1] ?? '')
    .split(',')
    .flatMap((option) => expand(name.replace(group[0], () => option)));
}

function namesIn(names: string): string[] {
  return names.replace(/,\s+/g, ',').trim().split(/\s+/).flatMap(expand);
}

function matcherFor(name: string): (path: string) => boolean {
  const lower = name.toLowerCase();
  if (lower === name && !name.includes('.')) return (path) => path === lower;
  if (!name.includes('*')) return (path) => path === lower || path.endsWith(`.${lower}`);
  const [head = '', tail = ''] = lower.split('*');
  return (path) => path.endsWith(tail) && `.${path}`.includes(`.${head}`);
}

const NONE: never[] = [];

/** Rows by the last part of their names, so that most calls cost one look-up. */
class NameTable<R extends { names: string; when?: When }> {
  private readonly byEnd = new Map<string, [matches: (path: string) => boolean, row: R][]>();

  constructor(rows: R[]) {
    for (const row of rows) {
      for (const name of namesIn(row.names)) {
        // A tilde stands for the space in the names that front ends give to syntax.
        const spelt = name.replaceAll('~', ' ');
        const end = spelt.slice(spelt.lastIndexOf('.') + 1).toLowerCase();
        this.byEnd.set(end, [...(this.byEnd.get(end) ?? []), [matcherFor(spelt), row]]);
      }
    }
  }

  /** `path` is the name as resolved, and `written` as it stands in the code. */
  find(path: string, written = path): R[] {
    const candidates = this.byEnd.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
    if (!candidates) return NONE;
    const names = [path, written.replaceAll('$', '')].map((name) => name.toLowerCase());
    return [
      ...new Set(candidates.filter(([matches]) => names.some(matches)).map(([, row]) => row)),
    ];
  }

  /** The rows that name the call, and whose conditions it meets. */
  applyingTo(call: CallSite): R[] {
    return this.find(call.path, call.written).filter(({ when }) => when?.(call) ?? true);
  }
}

const settingKey = (name: string): string => name.toLowerCase().replaceAll(/[_$-]/g, '');

export class Library {
  readonly sources: NameTable<SourceRow>;
  readonly sinks: NameTable<SinkRow>;
  readonly cleaners: NameTable<CleanerRow>;
  readonly checks: NameTable<CheckRow>;
  readonly hasTeamRows: boolean;
  private readonly settings = new Map<string, SettingRow[]>();
  private readonly namespaces: Set<string>;

  /** `namespaces` are modules that fragments use without importing them. */
  constructor(rows: Row[], namespaces: string) {
    this.sources = new NameTable(rows.filter((row) => row.kind === 'source'));
    this.sinks = new NameTable(rows.filter((row) => row.kind === 'sink'));
    this.cleaners = new NameTable(rows.filter((row) => row.kind === 'cleaner'));
    this.checks = new NameTable(rows.filter((row) => row.kind === 'check'));
    for (const row of rows.filter((one) => one.kind === 'setting')) {
      for (const name of namesIn(row.names)) {
        const key = settingKey(name);
        this.settings.set(key, [...(this.settings.get(key) ?? []), row]);
      }
    }
    this.hasTeamRows = rows.some((row) => 'isTeams' in row);
    this.namespaces = new Set(namesIn(namespaces));
  }

  settingRows(setting: SettingSite): SettingRow[] {
    const rows = this.settings.get(settingKey(setting.name));
    return rows?.filter(({ when }) => when?.(setting) ?? true) ?? NONE;
  }

  isNamespace(name: string): boolean {
    return this.namespaces.has(name);
  }
}
