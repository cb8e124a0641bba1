import { Command, Option } from 'commander';
import { EXIT } from '../checking/exit.js';
import { failOnOption } from '../checking/fail-on.js';
import { FORMATS, type RedTeamOptions } from './options.js';

const repeated = (one: string, all: string[] = []): string[] => [...all, one];

export function redTeamCommand(): Command {
  return new Command('redteam')
    .description('attack your own application, from a file or through a server')
    .argument('[asset-id]', 'run through a server, with the key in BARTIZAN_API_KEY')
    .option('--config <file>', 'run with no server, from this YAML or JSON file')
    .option('--init [file]', 'write a commented file to start from (default: redteam.yaml)')
    .addOption(new Option('--format <format>').choices(FORMATS).default('text'))
    .option('--output <file>', 'also write a .json, .html, .sarif or .xml (repeatable)', repeated)
    .addOption(failOnOption('HIGH').implies({ wait: true }))
    .option('--baseline <file>', 'an earlier JSON or SARIF report, whose findings are accepted')
    .option('--replay <file>', 'send the attacks of a saved JSON report again, and compare')
    .addOption(
      new Option('--compare <file>', 'say what has changed since a saved JSON report').conflicts(
        'replay',
      ),
    )
    .option('--categories <list>', 'attack categories, with commas (default: all that apply)')
    .option('--intensity <level>', 'light, standard or full (default: standard)')
    .option(
      '--budget <requests>',
      'the most for each policy (default: by its asks and the intensity)',
    )
    .option('--seed <number>', 'send the same requests as an earlier run')
    .addOption(
      new Option('--url <url>', 'the server').env('BARTIZAN_URL').default('http://127.0.0.1:3000'),
    )
    .option('--wait', 'through a server: show progress, and then the report')
    .addHelpText('after', '\nExit codes: 0 passed, 1 findings or too little evidence, 2 an error.')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.passed : EXIT.error))
    .action(async (assetId: string | undefined, options: RedTeamOptions, command: Command) => {
      const isGate = !assetId || command.getOptionValueSource('failOn') !== 'default';
      const { runRedTeam } = await import('./redteam.js');
      process.exitCode = await runRedTeam(assetId, { ...options, isGate });
    });
}
