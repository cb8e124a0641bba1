import { Command, InvalidArgumentError, Option } from 'commander';
import { type Language, languageNamed, LANGUAGES } from '#code-analysis';
import { EXIT } from '../checking/exit.js';
import { failOnOption } from '../checking/fail-on.js';
import type { ScanOptions } from './options.js';

function language(text: string): Language {
  const known = languageNamed(text);
  if (!known) throw new InvalidArgumentError(`Use one of ${LANGUAGES.join(', ')}.`);
  return known;
}

export function scanCommand(): Command {
  return new Command('scan')
    .description('scan source code, templates and configuration, with no server')
    .argument('<path...>', 'files, folders, or - for standard input')
    .addOption(new Option('--format <format>').choices(['text', 'json', 'sarif']).default('text'))
    .option('--sarif-file <file>', 'also write the report there, as SARIF')
    .addOption(failOnOption('HIGH'))
    .option(
      '--baseline <file>',
      'an earlier JSON or SARIF report, whose findings do not fail the run',
    )
    .option('--since <ref>', 'report only on what has changed since the merge base with this ref')
    .option('--history', 'also search every commit for secrets, or with --since the new ones')
    .option('--project <folder>', 'read this whole folder, and report only on the paths given')
    .option('--advisories <folder>', "check MCP servers' packages against ECOSYSTEM/all.zip there")
    .option('--config <file>', 'in place of the nearest bartizan.yaml')
    .option(
      '--language <name>',
      'of standard input, and of named files with no known extension',
      language,
    )
    .option(
      '--exclude <pattern>',
      'skip what matches, as in .gitignore (repeatable)',
      (one, all: string[]) => [...all, one],
      [],
    )
    .addHelpText(
      'after',
      '\nExit codes: 0 passed, 1 findings, 2 an error, code that could not be analysed, or nothing to read.',
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.passed : EXIT.error))
    .action(async (paths: string[], options: ScanOptions) => {
      process.exitCode = await (await import('./scan.js')).runScan(paths, options);
    });
}
