// Semgrep and gitleaks, as scanners of the form in scanners.js.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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

/** Rules on style and correctness would only lower its precision and its speed. */
function securityRules(checkout) {
  const copy = scratchFolder();
  for (const folder of RULE_FOLDERS.split(' ')) {
    for (const name of readdirSync(join(checkout, folder), { recursive: true })) {
      if (!/(?<!\.test|\.fixed)\.ya?ml$/.test(name)) continue;
      const path = join(checkout, folder, name);
      if (/^\s+category: security/m.test(readFileSync(path, 'utf8')))
        cpSync(path, join(copy, folder, name));
    }
  }
  return copy;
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
