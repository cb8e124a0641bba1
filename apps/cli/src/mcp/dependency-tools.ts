import { existsSync, lstatSync } from 'node:fs';
import { basename } from 'node:path';
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { imitatedBy } from '#agent-analysis';
import { ECOSYSTEMS, isInventoryFile, knownEcosystem, UnreadableFile } from '#inventory';
import { BEYOND_ANY_VERSION } from '../agents/package-flaws.js';
import { audit } from '../audit/audit.js';
import { isAudited, type Project, projectOf, textAt } from '../audit/project.js';
import type { Finding, Report } from '../audit/report.js';
import { UserError } from '../checking/exit.js';
import { count } from '../checking/terminal.js';
import { PathInput } from './code-tools.js';
import type { Contents, Folders } from './folders.js';
import type { McpOptions } from './options.js';
import { answering, READ_ONLY, reply } from './reply.js';

const IGNORE_FILE = '.bartizan-ignore.yaml';

const PackageInput = z.object({
  ecosystem: z.string().max(40).describe('Such as npm, PyPI, Go, Maven or crates.io.'),
  name: z.string().min(1).max(300).describe("The package's name."),
  version: z.string().max(100).optional().describe('The exact version.'),
});

function brief({
  name,
  version,
  id,
  severity,
  malware,
  cisa_kev,
  title,
  fixed_versions,
  file,
}: Finding): object {
  const flags = { malware: malware || undefined, exploited: cisa_kev || undefined };
  return { name, version, id, severity, ...flags, title, fixed_in: fixed_versions[0], file };
}

function auditOf(project: Project, options: McpOptions, ignore?: string): Promise<Report> {
  return audit(project, [], {
    ...options,
    format: 'json',
    failOn: 'NONE',
    vex: [],
    exclude: [],
    ignore,
  });
}

function answer(summary: string, { findings, not_checked }: Report): CallToolResult {
  const gaps = not_checked.filter(({ accepted }) => !accepted);
  const doubt = gaps.length > 0 ? ' Not everything could be checked, so there may be more.' : '';
  const data = {
    findings: findings.map(brief),
    not_checked: gaps.map(({ file, message }) => (file ? `${file}: ${message}` : message)),
  };
  const isBlind =
    findings.length === 0 && gaps.some(({ reason }) => reason === 'no_advisories_for_ecosystem');
  return isBlind
    ? { ...reply('Unknown: there are no advisories to check against.', data), isError: true }
    : reply(summary + doubt, data);
}

async function auditFiles(
  { files, links }: Contents,
  folders: Folders,
  options: McpOptions,
): Promise<CallToolResult> {
  // A lockfile may be a link, and a requirements file may include any path.
  const readInside = (path: string): string | null => {
    if (!existsSync(path) || folders.has(path)) return textAt(path);
    throw new UnreadableFile(`${basename(path)} is outside the allowed folders`);
  };
  const project = projectOf([...files, ...links].filter(isAudited), ['that path'], readInside);
  const hasIgnores = lstatSync(IGNORE_FILE, { throwIfNoEntry: false })?.isFile();
  const report = await auditOf(project, options, hasIgnores ? IGNORE_FILE : undefined);
  return answer(
    `${count(report.findings.length, 'known flaw')} in ${count(report.packages.length, 'package')}.`,
    report,
  );
}

function verdictOn({ findings, not_checked }: Report): string {
  if (findings.some(({ malware }) => malware)) return 'It is malware. Do not install it.';
  if (findings.length > 0) return `It has ${count(findings.length, 'known flaw')}.`;
  if (not_checked.length > 0) return 'Unknown.';
  return 'No advisory covers this version. That does not show that the package exists or is honest.';
}

/** Agents often write a package as they would to its installer. */
function namedIn(input: z.infer<typeof PackageInput>): { name: string; version: string | null } {
  const [, name = '', inName] = /^(.+?)(?:(?:@|==)(.+))?$/s.exec(input.name.trim()) ?? [];
  // Such a name matches no advisory, and so would look clean.
  if (!/^@?[\w.][\w./:~[\],-]*$/.test(name) || /^pkg:|:.*:/.test(name)) {
    throw new UserError('Give the bare name, and an exact version apart from it.');
  }
  const version = input.version?.trim() || inName;
  return { name, version: version && version !== 'latest' ? version : null };
}

async function checkPackage(
  input: z.infer<typeof PackageInput>,
  options: McpOptions,
): Promise<CallToolResult> {
  const ecosystem = knownEcosystem(input.ecosystem);
  if (!ecosystem) throw new UserError(`The ecosystems are ${ECOSYSTEMS.join(', ')}.`);
  const { name, version } = namedIn(input);
  const auditAt = (version: string | null): Promise<Report> => {
    const packages = [{ ecosystem, name, version }];
    return auditOf({ packages, files: [], unlocked: [], problems: [], notes: [] }, options);
  };
  const report = await auditAt(version);
  if (!version) {
    const { findings } = await auditAt(
      ecosystem === 'Go' ? `v${BEYOND_ANY_VERSION}` : BEYOND_ANY_VERSION,
    );
    report.findings = findings.map((one) => ({ ...one, version: 'the newest' }));
  }
  const original = imitatedBy(ecosystem, name);
  return answer(
    verdictOn(report) +
      (original ? ` Its name looks like ${original}, which is another package.` : ''),
    report,
  );
}

export function addDependencyTools(server: McpServer, folders: Folders, options: McpOptions): void {
  server.registerTool(
    'audit_dependencies',
    {
      description:
        "Finds known flaws and malware among the project's dependencies, from its lockfiles.",
      inputSchema: PathInput,
      annotations: READ_ONLY,
    },
    answering(({ path }) =>
      folders.within(path, (contents) => auditFiles(contents, folders, options), isInventoryFile),
    ),
  );
  server.registerTool(
    'check_package',
    {
      description: 'Checks one package for known flaws and malware, before it is installed.',
      inputSchema: PackageInput,
      annotations: READ_ONLY,
    },
    answering((input) => checkPackage(input, options)),
  );
}
