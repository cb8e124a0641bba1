import { Command, InvalidArgumentError, Option } from 'commander';
import { EXIT } from '../checking/exit.js';
import { failOnOption } from '../checking/fail-on.js';
import type { InspectOptions } from './options.js';

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 600) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, up to 600.');
}

export function inspectCommand(): Command {
  const command = new Command('inspect');
  const header = (text: string, earlier: InspectOptions['header']): InspectOptions['header'] => {
    const [, name, value = ''] = /^([\w-]+):\s*(.*)$/.exec(text) ?? [];
    // Commander's own message would quote the value, which is usually a secret.
    if (!name) return command.error('error: --header takes "Name: value".');
    return [...earlier, [name, value]];
  };
  return command
    .description('list live MCP servers and judge them, with no server of ours')
    .argument('[target]', "a server's URL or a client's file (default: every client file here)")
    .addOption(new Option('--format <format>').choices(['text', 'json', 'sarif']).default('text'))
    .addOption(failOnOption('HIGH'))
    .option('--start', 'trust the file: run its local commands, and fill in its variables')
    .option('--header <header>', 'for a URL, as "Name: value" (repeatable)', header, [])
    .option('--lock <file>', 'record definitions there, or compare with what it has')
    .option('--approve', 'accept the changes, and write the lock again')
    .option('--timeout <seconds>', 'for the whole listing of one server', seconds, 20)
    .option('--advisories <folder>', "check servers' packages against ECOSYSTEM/all.zip there")
    .option('--model <name or folder>', 'also judge tools with this sentence-embedding model')
    .addHelpText(
      'after',
      '\nIt never calls a tool. Exit codes: 0 passed, 1 findings, 2 an error or a server that was not listed.',
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.passed : EXIT.error))
    .action(async (target: string | undefined, options: InspectOptions) => {
      process.exitCode = await (await import('./inspect.js')).runInspect(target, options);
    });
}
