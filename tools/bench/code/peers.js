// Semgrep and gitleaks, as scanners of the form in scanners.js.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { timed } from '../programs.js';
import { skip } from '../report.js';
import { scratchFolder } from './checkouts.js';

const NO_CALLS_HOME = { SEMGREP_SEND_METRICS: 'off', SEMGREP_ENABLE_VERSION_CHECK: '0' };
const SEMGREP_FLAGS = [
  '--metrics=off',
  '--disable-version-check',
  '--oss-only',
  '--quiet',
  '--json',
];

/** The folders of semgrep/semgrep-rules for what Bartizan reads too. */
const RULE_FOLDERS =
  'ai csharp dockerfile generic go html java javascript json php python ruby rust typescript yaml';

const HARDCODED_CREDENTIAL = 798;

function isInstalled(program, ...args) {
  const { status } = spawnSync(program, args, { env: { ...process.env, ...NO_CALLS_HOME } });
  if (status !== 0) skip(`${program}, which is not on the PATH.`);
  return status === 0;
}

function rulesIn(checkout, folder) {
  const names = readdirSync(join(checkout, folder), { recursive: true });
  return names
    .filter((name) => /(?<!\.test|\.fixed)\.ya?ml$/.test(name))
    .flatMap((name) => {
      const { rules = [] } = load(readFileSync(join(checkout, folder, name), 'utf8'), {
        json: true,
      });
      const prefix = join(folder, name).replaceAll(/\W/g, '.');
      return rules.map((rule) => ({ ...rule, id: `${prefix}.${rule.id}` }));
    });
}

/**
 * Rules on style and correctness would only lower its precision and its speed. They are in one JSON
 * file, because it takes long to load a thousand YAML files.
 */
function securityRules(checkout) {
  const rules = RULE_FOLDERS.split(' ')
    .flatMap((folder) => rulesIn(checkout, folder))
    .filter(({ metadata }) => metadata?.category === 'security');
  const file = join(scratchFolder(), 'rules.json');
  writeFileSync(file, JSON.stringify({ rules }));
  return file;
}

function fromSemgrep({ path, start, check_id, extra: { metadata, severity } }) {
  return {
    path,
    line: start.line,
    cwes: [metadata.cwe ?? []].flat().map((text) => Number(/\d+/.exec(text))),
    rule: check_id,
    severity,
    blocks: ['ERROR', 'HIGH', 'CRITICAL'].includes(severity),
  };
}

export function semgrep(sets) {
  const checkout = join(sets, 'semgrep-rules');
  if (!existsSync(checkout)) return skip(`Semgrep, as there is no ${checkout}.`);
  if (!isInstalled('semgrep', '--version')) return undefined;
  const args = ['scan', ...SEMGREP_FLAGS, '--config', securityRules(checkout), '.'];
  return {
    name: 'Semgrep',
    async scan(folder) {
      const run = await timed('semgrep', args, { cwd: folder, env: NO_CALLS_HOME });
      const { results, paths } = JSON.parse(run.output);
      if (paths.scanned.length === 0)
        throw new Error(`Semgrep read nothing: ${run.output.slice(0, 500)}`);
      return { ...run, findings: results.map(fromSemgrep) };
    },
  };
}

export function gitleaks() {
  if (!isInstalled('gitleaks', 'version')) return undefined;
  return {
    name: 'gitleaks',
    async scan(folder) {
      const report = join(scratchFolder(), 'report.json');
      const args = ['detect', '--no-git', '--redact', '--source', '.', '--report-path', report];
      const run = await timed('gitleaks', args, { cwd: folder });
      const findings = JSON.parse(readFileSync(report, 'utf8')).map((leak) => ({
        path: leak.File,
        line: leak.StartLine,
        cwes: [HARDCODED_CREDENTIAL],
        rule: leak.RuleID,
        blocks: true,
      }));
      return { ...run, findings };
    },
  };
}
