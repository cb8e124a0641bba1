// The entry for `bartizan inspect` alone, which so loads neither Nest nor the database.
import { Command } from 'commander';
import { inspectCommand } from './command.js';

await new Command('bartizan').addCommand(inspectCommand()).parseAsync();
