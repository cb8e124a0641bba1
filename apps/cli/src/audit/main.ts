// The entry for `bartizan audit` alone, which so loads neither Nest nor the database.
import { Command } from 'commander';
import { auditCommand } from './command.js';

await new Command('bartizan').addCommand(auditCommand()).parseAsync();
