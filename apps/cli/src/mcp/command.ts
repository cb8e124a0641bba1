import { Command, Option } from 'commander';
import { EXIT, exitCodeOf } from '../checking/exit.js';
import type { McpOptions } from './options.js';

export function mcpCommand(): Command {
  return new Command('mcp')
    .description('serve Bartizan to a coding agent, over standard input and output')
    .argument('[folder...]', 'all that it may read (default: the working folder)')
    .option('--advisories <folder>', 'read ECOSYSTEM/all.zip from here, and download nothing')
    .option('--kev <file>', "CISA's KEV catalogue as JSON, in place of a download")
    .option('--epss <file>', "FIRST's EPSS scores as CSV, in place of a download")
    .addOption(
      new Option('--url <url>', 'the server for look-ups, with the key in BARTIZAN_API_KEY')
        .env('BARTIZAN_URL')
        .default('http://127.0.0.1:3000'),
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.passed : EXIT.error))
    .action(async (folders: string[], options: McpOptions) => {
      const { serveMcp } = await import('./serve.js');
      process.exitCode = await exitCodeOf(() => {
        serveMcp(folders, options);
        return Promise.resolve(EXIT.passed);
      });
    });
}
