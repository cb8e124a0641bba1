// The shape of `--format json`, from which the other formats are made.
import {
  analyseServers,
  type Analysis,
  inspectUrl,
  type Issue,
  maskedLine,
  type McpServer,
  type Offer,
  type Skipped,
  type Tool,
  type ToolReport,
} from '#agent-analysis';
import { groupBy } from '#inventory';
import { agentRisk, type Level, worstFirst } from '#scoring';
import type { Inspected } from './connect.js';

interface Place {
  client?: string;
  file?: string;
  line?: number;
}

export interface ServerReport
  extends Place, Offer, Pick<Inspected, 'status' | 'transport' | 'reason'> {
  name: string;
}

export interface Report {
  risk_score: number;
  risk_level: Level;
  provisional: boolean;
  issues: (Issue & Place)[];
  tools: (ToolReport & Pick<Tool, 'description'> & Place)[];
  servers: ServerReport[];
  /** What looked for poisoning. */
  detectors: string[];
  checks_not_run: Pick<Skipped, 'check' | 'reason'>[];
  errors: string[];
}

type Known = Parameters<typeof analyseServers>[1];

const placeOf = ({ file, line }: Inspected): Place => ({
  client: file?.client,
  file: file?.path,
  line,
});

const nameOf = ({ name, url, command }: McpServer): string =>
  name ?? (url ? inspectUrl(url).masked : maskedLine(command) || 'the server');

/** The sets of servers that one model sees. In Claude Code, each project adds its own to the user's. */
function sessionsOf(all: Inspected[]): Inspected[][] {
  const projectOf = ({ server: { keys } }: Inspected): string =>
    (keys[0] === 'projects' && keys[1]) || '';
  return [...groupBy(all, ({ file }) => file?.client ?? '').values()].flatMap((ofClient) => {
    const projects = groupBy(ofClient, projectOf);
    const shared = projects.get('') ?? [];
    projects.delete('');
    return projects.size > 0 ? [...projects.values()].map((own) => [...shared, ...own]) : [shared];
  });
}

function judged({ server, file }: Inspected): McpServer {
  // A header on the command line is written into no configuration.
  const headers = file
    ? server.headers
    : server.headers.map(([name]): [string, string] => [name, '']);
  return { ...server, headers, tools: server.isDisabled ? [] : server.tools };
}

function analyse(session: Inspected[], known: Known): Analysis & Pick<Report, 'issues' | 'tools'> {
  const analysis = analyseServers(session.map(judged), known);
  const owner = (name?: string): Inspected =>
    session.find(({ server }) => server.name === name) ?? (session[0] as Inspected);
  const definitions = session.flatMap((one) => judged(one).tools.map((tool) => ({ one, tool })));
  return {
    ...analysis,
    issues: analysis.issues.map((one) => ({
      ...one,
      ...placeOf(owner(one.server ?? one.servers?.[0])),
    })),
    tools: definitions.map(({ one, tool }, at) => ({
      ...(analysis.tools[at] as ToolReport),
      description: tool.description,
      ...placeOf(one),
    })),
  };
}

const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function serverReport(one: Inspected): ServerReport {
  const { status, transport, reason, server } = one;
  const { instructions, tools, prompts = [], resources = [] } = server;
  return {
    name: nameOf(server),
    ...placeOf(one),
    status,
    transport,
    reason,
    instructions,
    tools,
    prompts,
    resources,
  };
}

export function buildReport(
  all: Inspected[],
  known: Known,
  problems: string[],
  notRun: Skipped[],
): Report {
  const analyses = sessionsOf(all).map((session) => analyse(session, known));
  const servers = all.map(serverReport);
  const issues = distinct(analyses.flatMap((one) => one.issues)).sort((a, b) =>
    worstFirst(a.severity, b.severity),
  );
  const unlisted = servers.filter(({ reason }) => reason);
  const why = ({ name, reason }: ServerReport): string => `${name} was not listed. ${reason}`;
  const skipped = [
    ...unlisted.map((one) => ({ check: 'tools', reason: why(one), leavesDoubt: true })),
    // Those two are worded for the API.
    ...analyses
      .flatMap((one) => one.skipped)
      .filter(({ check }) => check !== 'changes' && check !== 'tools'),
    ...notRun,
  ];
  const provisional = problems.length > 0 || skipped.some(({ leavesDoubt }) => leavesDoubt);
  const { score, level } = agentRisk(
    issues.map(({ severity }) => severity),
    { provisional },
  );
  return {
    risk_score: score,
    risk_level: level,
    provisional,
    issues,
    tools: distinct(analyses.flatMap(({ tools }) => tools)),
    servers,
    detectors: analyses[0]?.detectors ?? [],
    checks_not_run: distinct(skipped.map(({ check, reason }) => ({ check, reason }))),
    errors: [...problems, ...unlisted.filter(({ status }) => status === 'failed').map(why)],
  };
}
