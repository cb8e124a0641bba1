// Each scanner takes a folder, and gives `seconds`, `megabytes` and findings of one form:
// { path, line, cwes, rule, severity, blocks }.
import { bartizan } from '../programs.js';

export const ours = {
  name: 'Bartizan',
  async scan(folder, ...args) {
    const run = await bartizan(['scan', '--format', 'json', '.', ...args], { cwd: folder });
    if (!run.output) throw new Error(`The scan of ${folder} ended with ${run.code} and no report.`);
    const report = JSON.parse(run.output);
    const findings = report.findings.map(({ path, line, cwe, rule_id, severity }) => ({
      path,
      line,
      cwes: [Number(cwe.slice('CWE-'.length))],
      rule: rule_id,
      severity,
      blocks: severity === 'HIGH' || severity === 'CRITICAL',
    }));
    return { ...run, report, findings };
  },
};
