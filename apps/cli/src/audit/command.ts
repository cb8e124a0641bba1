import { Command, Option } from 'commander';
import { EXIT } from '../checking/exit.js';
import { failOnOption } from '../checking/fail-on.js';
import { type AuditOptions, FORMAT_NAMES } from './options.js';

const repeatable = (one: string, all: string[]): string[] => [...all, one];

export function auditCommand(): Command {
  return new Command('audit')
    .description('find known flaws in dependencies, with no server')
    .argument('<path...>', 'lockfiles, SBOMs or folders')
    .addOption(new Option('--format <format>').choices(FORMAT_NAMES).default('text'))
    .addOption(failOnOption('LOW'))
    .option('--advisories <folder>', 'read ECOSYSTEM/all.zip from here, and download nothing')
    .option('--kev <file>', "CISA's KEV catalogue as JSON, in place of a download")
    .option('--epss <file>', "FIRST's EPSS scores as CSV, in place of a download")
    .option(
      '--baseline <file>',
      'an earlier JSON or SARIF report, whose findings do not fail the run',
    )
    .option('--ignore <file>', 'accepted risks (default: .bartizan-ignore.yaml in a named folder)')
    .option('--vex <file>', 'an OpenVEX or CycloneDX document (repeatable)', repeatable, [])
    .option(
      '--exclude <pattern>',
      'skip what matches, as in .gitignore (repeatable)',
      repeatable,
      [],
    )
    .option(
      '--upload <asset>',
      "replace an asset's components, by its id or name, with the key in BARTIZAN_API_KEY",
    )
    .addOption(
      new Option('--url <url>', 'the server for --upload')
        .env('BARTIZAN_URL')
        .default('http://127.0.0.1:3000'),
    )
    .addHelpText(
      'after',
      '\nExit codes: 0 passed, 1 findings, 2 an error or something that could not be checked.',
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.passed : EXIT.error))
    .action(async (paths: string[], options: AuditOptions) => {
      process.exitCode = await (await import('./audit.js')).runAudit(paths, options);
    });
}
