import pLimit from 'p-limit';
import { type McpServer, packageOf, type Skipped } from '#agent-analysis';
import { stopAllProcesses } from '#mcp-client';
import { isAtLeast } from '#scoring';
import { adviceOn } from '../agents/package-flaws.js';
import { EXIT, exitCodeOf, UserError } from '../checking/exit.js';
import { plain } from '../checking/terminal.js';
import { connect, type Inspected } from './connect.js';
import { isKnown, readLock, withApproved, writeLock } from './lock.js';
import type { InspectOptions } from './options.js';
import { buildReport, type Report } from './report.js';
import { asSarif } from './sarif.js';
import { loadJudge } from './sentence-model.js';
import { readTargets, type Target } from './targets.js';
import { asText } from './text.js';

const FORMATS = {
  text: asText,
  json: (report: Report): string => JSON.stringify(report, null, 2),
  sarif: asSarif,
};

const SERVERS_AT_ONCE = 4;

function connectAll(targets: Target[], options: InspectOptions): Promise<Inspected[]> {
  process.once('exit', stopAllProcesses);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(EXIT.error));
  return pLimit(SERVERS_AT_ONCE).map(targets, (target) => connect(target, options));
}

function notAskedFor(servers: McpServer[], { advisories }: InspectOptions): Skipped[] {
  if (advisories || !servers.some(packageOf)) return [];
  const reason = 'Packages were checked against a short built-in list only. See --advisories.';
  return [{ check: 'advisories', reason }];
}

async function inspect(given: string | undefined, options: InspectOptions): Promise<Report> {
  if (options.approve && !options.lock) throw new UserError('--approve needs --lock.');
  const { targets, problems } = await readTargets(given, options);
  const lock = options.lock ? await readLock(options.lock) : null;
  const judge = options.model ? await loadJudge(options.model) : undefined;
  const listed = await connectAll(targets, options);
  const isCompared = lock && !options.approve;
  if (options.lock && !isCompared && listed.some(isKnown))
    await writeLock(options.lock, listed, lock);

  const all = isCompared ? listed.map((one) => withApproved(one, lock)) : listed;
  const servers = all.map(({ server }) => server);
  const { advised, gaps = [] } = options.advisories
    ? await adviceOn(servers, options.advisories)
    : {};
  const known = { advised, further: await judge?.(servers) };
  return buildReport(all, known, [...problems, ...gaps], notAskedFor(servers, options));
}

function exitCode({ issues, errors, provisional }: Report, { failOn }: InspectOptions): number {
  if (errors.length > 0) return EXIT.error;
  if (failOn !== 'NONE' && issues.some(({ severity }) => isAtLeast(severity, failOn)))
    return EXIT.findings;
  return provisional ? EXIT.error : EXIT.passed;
}

export function runInspect(given: string | undefined, options: InspectOptions): Promise<number> {
  return exitCodeOf(async () => {
    const report = await inspect(given, options);
    process.stdout.write(`${FORMATS[options.format](report)}\n`);
    for (const error of report.errors) console.error(plain(error));
    return exitCode(report, options);
  });
}
