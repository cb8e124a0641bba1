import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import {
  type Analysis,
  type Finding,
  languageNamed,
  LANGUAGES,
  MAX_CODE_BYTES,
  ScanPool,
} from '#code-analysis';
import { worstFirst } from '#scoring';
import { UserError } from '../checking/exit.js';
import { count } from '../checking/terminal.js';
import { Analyser } from '../scan/analyser.js';
import { type Config, loadConfig } from '../scan/config.js';
import { describeCoverage } from '../scan/coverage.js';
import { buildReport } from '../scan/report.js';
import type { Contents, Folders } from './folders.js';
import type { McpOptions } from './options.js';
import { answering, READ_ONLY, reply } from './reply.js';

const Snippet = z.object({
  code: z.string().min(1).describe('The source text, up to 1 MiB.'),
  language: z
    .string()
    .max(40)
    .optional()
    .describe(`One of ${LANGUAGES.join(', ')}. Detected if absent.`),
});

export const PathInput = z.object({
  path: z
    .string()
    .max(4096)
    .default('.')
    .describe('A folder or a file in the project. By default, all of it.'),
});

function brief({
  severity,
  rule_id,
  title,
  path,
  line,
  snippet,
  remediation,
}: Finding & { path?: string }): object {
  return { severity, rule: rule_id, title, path, line, code: snippet, fix: remediation };
}

async function scanSnippet({
  code,
  language: named,
}: z.infer<typeof Snippet>): Promise<CallToolResult> {
  const language = named === undefined ? undefined : languageNamed(named);
  if (named !== undefined && !language)
    throw new UserError(`The languages are ${LANGUAGES.join(', ')}.`);
  if (Buffer.byteLength(code) > MAX_CODE_BYTES) throw new UserError('The code is over 1 MiB.');
  const pool = new ScanPool({ threads: 1, timeoutMs: 60_000 });
  const { findings, status, notes }: Analysis = await pool
    .scan({ code, language })
    .finally(() => pool.close());
  const doubt =
    status === 'complete' ? '' : ' Not all of it could be analysed, so it may have more.';
  return reply(`${count(findings.length, 'finding')}.${doubt}`, {
    findings: findings.toSorted((a, b) => worstFirst(a.severity, b.severity)).map(brief),
    notes,
  });
}

/** Only that of the given folder itself, as the usual search goes on upwards. */
function ownConfig(): Promise<Config> | Config {
  const config = ['bartizan.yaml', 'bartizan.yml'].find((name) =>
    lstatSync(name, { throwIfNoEntry: false })?.isFile(),
  );
  return config ? loadConfig([], { config }) : { isExcluded: () => false, rules: {} };
}

async function scanFiles({ files, links }: Contents, advisories?: string): Promise<CallToolResult> {
  const config = await ownConfig();
  const project = files.filter((path) => !config.isExcluded(resolve(path), false));
  const analyser = new Analyser(config, advisories);
  const analysed = await analyser.project(project).finally(() => analyser.close());
  const subjects = links.map((path) => ({ path, omitted: 'link' as const, note: 'It is a link.' }));
  const selection = { project, subjects, named: [], isChange: false, hasFolder: true, notes: [] };
  const report = buildReport(analysed, selection, new Set(), []);
  if (report.error && report.findings.length === 0) throw new UserError(report.error);
  const grade = `Grade ${report.risk_grade}${report.provisional ? ', provisional as not all was analysed' : ''}.`;
  const totals = `${count(report.findings.length, 'finding')} in ${count(report.files, 'file')}.`;
  return reply([totals, grade, ...describeCoverage(report.coverage)].join(' '), {
    findings: report.findings.map(brief),
    not_analysed: report.not_analysed.map(({ path, notes }) => `${path}: ${notes.join(' ')}`),
  });
}

export function addCodeTools(
  server: McpServer,
  folders: Folders,
  { advisories }: McpOptions,
): void {
  server.registerTool(
    'scan_code',
    {
      description:
        'Finds security flaws in a piece of source code, with the line and a fix for each.',
      inputSchema: Snippet,
      annotations: READ_ONLY,
    },
    answering(scanSnippet),
  );
  server.registerTool(
    'scan_folder',
    {
      description:
        'Finds security flaws in a folder of the project, following data from one module to another.',
      inputSchema: PathInput,
      annotations: READ_ONLY,
    },
    answering(({ path }) => folders.within(path, (contents) => scanFiles(contents, advisories))),
  );
}
