import { Argument, Command } from 'commander';
import { SERVICE_NAMES, type ServiceName } from '#contracts';
import { exitWithError, productVersion, runService } from '#platform';
import { auditCommand } from './audit/command.js';
import { inspectCommand } from './inspect/command.js';
import { mcpCommand } from './mcp/command.js';
import { redTeamCommand } from './redteam/command.js';
import { loadService } from './runtime/services.js';
import { scanCommand } from './scan/command.js';

function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

// Each command is loaded when it is run, so that none waits for the code of the others.
const program = new Command('bartizan')
  .description('Threat intelligence and AI security. Settings come from the environment.')
  .version(productVersion())
  .showHelpAfterError('Run `bartizan --help` for usage.');

program
  .command('serve')
  .description('run the gateway and all services in one process')
  .option('--starter', 'load the starter set, to have something to see before the feeds')
  .action(async (options: { starter?: boolean }) =>
    (await import('./serve/serve.js')).serve(options),
  );

program
  .command('service')
  .description('run one service, over Redis')
  .addArgument(new Argument('<name>').choices(['gateway', ...SERVICE_NAMES]))
  .action(async (name: string) => {
    if (name === 'gateway') await import('#gateway-main');
    else await runService(await loadService(name as ServiceName));
  });

program
  .command('migrate')
  .description('bring the database up to this release')
  .action(async () => (await import('./migrate/migrate.js')).runMigrate());

program
  .command('import')
  .description('load feed files or folders, also gzipped or archived')
  .argument('<path...>')
  .option('--exclude <glob>', 'skip matching files in folders and archives (repeatable)', collect)
  .action(async (paths: string[], options: { exclude?: string[] }) => {
    const { runImport } = await import('./import/import.js');
    process.exitCode = (await runImport(paths, options)) ? 0 : 1;
  });

program
  .command('backup')
  .description('write the whole database to a file')
  .argument('<file>', 'a new file, or - for standard output')
  .action(async (file: string) => (await import('./backup/backup.js')).runBackup(file));

program
  .command('restore')
  .description('load a backup, into the embedded database or Postgres')
  .argument('<file>', 'or - for standard input')
  .option('--replace', 'overwrite a database that is in use')
  .option('--without-secret', 'go on although its credentials cannot be decrypted')
  .action(async (file: string, options: object) =>
    (await import('./backup/restore.js')).runRestore(file, options),
  );

program
  .command('rotate-secret')
  .description('encrypt what is stored under a new BARTIZAN_SECRET')
  .action(async () => {
    const { runRotateSecret } = await import('./secret/rotate-secret.js');
    process.exitCode = (await runRotateSecret()) ? 0 : 1;
  });

program.addCommand(scanCommand());
program.addCommand(auditCommand());
program.addCommand(inspectCommand());
program.addCommand(mcpCommand());
program.addCommand(redTeamCommand());

await program.parseAsync().catch(exitWithError);
