// What the agent scanner's threads can do.
import {
  analyseAgent,
  analyseServers,
  BadConfig,
  type LaunchedPackage,
  type McpServer,
  packageOf,
  parseConfigText,
  readServers,
} from '#agent-analysis';
import { type FieldError, readToolList, TOOL_LIMITS } from '#contracts';

function readTools(listed: unknown, field: string): McpServer['tools'] {
  const { tools, problem } = readToolList(listed);
  if (problem) throw new BadConfig(field, problem);
  return tools;
}

type Reading = { servers: McpServer[]; packages: LaunchedPackage[] } | { problem: FieldError };

function readConfig(sent: object | string): Reading {
  try {
    const config = typeof sent === 'string' ? parseConfigText(sent).value : sent;
    const servers = readServers(config, readTools);
    if (servers.flatMap(({ tools }) => tools).length > TOOL_LIMITS.count) {
      throw new BadConfig('', `must have at most ${TOOL_LIMITS.count} tools in all`);
    }
    return { servers, packages: servers.flatMap((server) => packageOf(server) ?? []) };
  } catch (error) {
    if (!(error instanceof BadConfig)) throw error;
    const field = ['mcp_config', error.field].filter(Boolean).join('.');
    return { problem: { field, message: error.message } };
  }
}

const TASKS = { analyseAgent, readConfig, analyseServers };
export type Tasks = typeof TASKS;

/** The pool's entry. The task is JSON, which is quicker to hand over than many small objects. */
export function runTask(json: string): unknown {
  const { name, args } = JSON.parse(json) as { name: keyof Tasks; args: unknown[] };
  return Reflect.apply(TASKS[name], undefined, args);
}
