// Finds a team's bartizan.yaml, and applies its rule switches.
import { existsSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { FileAnalysis, TeamRules } from '#code-analysis';
import type { Level } from '#scoring';
import { excluding, isFolderNamed, slashed, STANDARD_INPUT } from '../checking/files.js';
import { repositoryOf } from './git.js';
import type { Exclusion } from './listing.js';
import type { ScanOptions } from './options.js';

const NAMES = ['bartizan.yaml', 'bartizan.yml'];
const WORKFLOWS = join('.github', 'workflows');

export interface Config {
  path?: string;
  isExcluded: Exclusion;
  rules: Record<string, Level | 'OFF'>;
  teamRules?: TeamRules;
}

const holds = (folder: string, path: string): boolean => (path + sep).startsWith(join(folder, sep));

function commonFolder(paths: string[]): string {
  const folders = paths.map((path) =>
    resolve(path !== STANDARD_INPUT && isFolderNamed(path) ? path : dirname(path)),
  );
  let [common = process.cwd()] = folders;
  while (dirname(common) !== common && !folders.every((folder) => holds(common, folder)))
    common = dirname(common);
  return common;
}

/** Looks no higher than the repository or the working folder, above which it is someone else's. */
function nearest(start: string): string | undefined {
  const top = repositoryOf(start) ?? (holds(process.cwd(), start) ? process.cwd() : start);
  for (let folder = start; ; folder = dirname(folder)) {
    const found = NAMES.map((name) => join(folder, name)).find(existsSync);
    // There, a file of that name is the workflow that runs the scan.
    if (found && !folder.endsWith(WORKFLOWS)) return found;
    if (folder === top) return undefined;
  }
}

export async function loadConfig(
  paths: string[],
  { config, project }: Pick<ScanOptions, 'config' | 'project'>,
): Promise<Config> {
  const file = config ?? nearest(commonFolder(project === undefined ? paths : [project]));
  if (file === undefined) return { isExcluded: () => false, rules: {} };
  const path = slashed(process.cwd(), resolve(file));
  // Its parser and schema take longer to load than a small scan does to run.
  const { exclude, rules, ...teamRules } = await (
    await import('./config-file.js')
  ).readConfig(path);
  return { path, isExcluded: excluding(exclude, [resolve(dirname(path))]), rules, teamRules };
}

/** The findings of a rule that is off are kept as suppressed, so that the switch shows. */
export function applySwitches(file: FileAnalysis, { rules, path }: Config): FileAnalysis {
  const switched: FileAnalysis = { ...file, findings: [], suppressed: [...file.suppressed] };
  for (const finding of file.findings) {
    const severity = rules[finding.rule_id] ?? finding.severity;
    if (severity === 'OFF')
      switched.suppressed.push({ ...finding, reason: `The rule is off in ${path}.` });
    else switched.findings.push({ ...finding, severity });
  }
  return switched;
}
