// The entry for `bartizan mcp` alone, which so loads neither Nest nor the database.
import { Command } from 'commander';
import { mcpCommand } from './command.js';

await new Command('bartizan').addCommand(mcpCommand()).parseAsync();
