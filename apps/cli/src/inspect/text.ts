import { showable } from '#agent-analysis';
import { COLOURS, count, paint, plain } from '../checking/terminal.js';
import type { Report, ServerReport } from './report.js';

function describeServer(server: ServerReport): string {
  const {
    name,
    client,
    status,
    transport,
    tools,
    prompts = [],
    resources = [],
    instructions,
  } = server;
  const head = `${paint('bold', plain(name))}${client ? paint('dim', ` (${plain(client)})`) : ''}`;
  if (status === 'disabled') return `${head}: disabled, so only its entry was checked`;
  if (server.reason) return `${head}: ${paint('yellow', 'not listed')}`;
  const offered = [
    count(tools.length, 'tool'),
    count(prompts.length, 'prompt'),
    count(resources.length, 'resource'),
    ...(instructions ? ['instructions'] : []),
  ];
  const names =
    tools.length > 0 ? `\n  ${tools.map((tool) => showable(tool.name)).join(', ')}` : '';
  return `${head}: ${offered.join(', ')}${transport ? `, over ${transport}` : ''}${paint('dim', names)}`;
}

function describeIssue(issue: Report['issues'][number]): string {
  const { severity, title, type, server, file, line, evidence, diff, remediation } = issue;
  const where = [type, server, file && `${file}:${line}`].filter(Boolean).join(', ');
  const shown = diff?.map((one) => paint(one.startsWith('-') ? 'red' : 'green', plain(one)));
  return [
    `\n${paint(COLOURS[severity], severity)} ${paint('bold', plain(title))} ${paint('dim', plain(where))}`,
    ...(shown ?? [plain(evidence)]),
    plain(remediation),
  ].join('\n  ');
}

export function asText(report: Report): string {
  const { issues, tools, risk_score, risk_level, provisional } = report;
  return [
    ...report.servers.map(describeServer),
    ...issues.map(describeIssue),
    '',
    ...report.checks_not_run.map(
      ({ reason }) => `${paint('yellow', 'Not checked:')} ${plain(reason)}`,
    ),
    ...(tools.length > 0 ? [`Poisoning was sought by: ${report.detectors.join(', ')}.`] : []),
    `${count(issues.length, 'issue')} in ${count(tools.length, 'tool')}. Risk ${risk_score}, ${risk_level}${provisional ? ' (provisional)' : ''}.`,
  ].join('\n');
}
