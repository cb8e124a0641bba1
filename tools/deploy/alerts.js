// Has promtool read the alert rules, and plays made-up series through them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { newFolder, ROOT, run } from '#testing/servers/process.js';
import { CHART } from './helm.js';

const RULES = join(CHART, 'files/alerts.yaml');

const GATEWAY = { bartizan_http_requests_running: '0x500' };

/** Requests a minute. */
const traffic = (ok, failed) => ({
  'bartizan_availability_requests_total{outcome="ok"}': `0+${ok}x500`,
  'bartizan_availability_requests_total{outcome="failed"}': `0+${failed}x500`,
});

/** A value a minute, in promtool's notation, then the minute to look at and all that fires then. */
const CASES = [
  [{ ...GATEWAY, ...traffic(9995, 5), 'bartizan_feed_stale{feed="nvd"}': '0x500' }, 120, []],
  [{ ...GATEWAY, ...traffic(980, 20) }, 10, ['BartizanErrorBudgetBurningFast']],
  [{ ...GATEWAY, ...traffic(1, 0.2) }, 10, []],
  [{ ...GATEWAY, ...traffic(998, 2) }, 120, ['BartizanErrorBudgetBurningSlowly']],
  [{ bartizan_http_requests_running: '0x5 stale' }, 10, ['BartizanGatewayDown']],
  [{}, 10, ['BartizanGatewayDown']],
  [
    { ...GATEWAY, 'bartizan_dependency_up{dependency="redis"}': '1 0x9' },
    5,
    ['BartizanDependencyDown'],
  ],
  [
    { ...GATEWAY, 'bartizan_calls_total{callee="intel",outcome="failed"}': '0+9x20' },
    15,
    ['BartizanServiceFailing'],
  ],
  [{ ...GATEWAY, bartizan_shed_total: '0+9x20' }, 15, ['BartizanOverloaded']],
  [{ ...GATEWAY, 'bartizan_feed_stale{feed="nvd"}': '1x99' }, 30, []],
  [{ ...GATEWAY, 'bartizan_feed_stale{feed="nvd"}': '1x99' }, 70, ['BartizanFeedStale']],
  [{ ...GATEWAY, 'bartizan_feed_failing{feed="nvd"}': '1x400' }, 370, ['BartizanFeedFailing']],
  [
    { ...GATEWAY, 'bartizan_job_overdue_seconds{queue="a"}': '0+60x30' },
    25,
    ['BartizanJobsOverdue'],
  ],
  [
    { ...GATEWAY, 'bartizan_jobs{queue="a",status="failed"}': '3x5 4x99' },
    10,
    ['BartizanJobsFailed'],
  ],
  [{ ...GATEWAY, 'bartizan_jobs{queue="a",status="failed"}': '3x5 4x99' }, 90, []],
];

function toTest([series, minute, firing]) {
  return {
    interval: '1m',
    input_series: Object.entries(series).map(([name, values]) => ({ series: name, values })),
    promql_expr_test: [
      {
        expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: `${minute}m`,
        exp_samples: firing.map((name) => ({ labels: `{alertname="${name}"}`, value: 1 })),
      },
    ],
  };
}

export function check() {
  run('promtool', ['check', 'rules', RULES]);
  const file = join(newFolder(), 'tests.yaml');
  writeFileSync(file, stringify({ rule_files: [RULES], tests: CASES.map(toTest) }));
  run('promtool', ['test', 'rules', file]);

  const { groups } = parse(readFileSync(RULES, 'utf8'));
  const alerts = groups.flatMap(({ rules }) => rules).filter(({ alert }) => alert);
  const manual = readFileSync(join(ROOT, 'docs/monitoring.md'), 'utf8');
  for (const { alert, annotations } of alerts) {
    assert(annotations.action, `${alert} does not say what to do.`);
    assert(manual.includes(alert), `${alert} is not in the manual.`);
    assert(
      CASES.some(([, , firing]) => firing.includes(alert)),
      `No case makes ${alert} fire.`,
    );
  }
  return `${alerts.length} alerts, ${CASES.length} cases`;
}
