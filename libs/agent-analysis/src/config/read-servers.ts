import { isObject, type Tool } from '../model/tool.js';
import { showable } from '../text/quote.js';
import { BadConfig, type McpServer } from './server.js';

const MAX_SERVERS = 200;
const MAX_ENTRIES = 200;
const MAX_VALUE_LENGTH = 10_000;

/** Checks a list of tools that is found at `field`, and throws if it is wrong. */
export type ToolReader = (listed: unknown, field: string) => Tool[];

type Fields = Record<string, unknown>;

const TABLE_FIELDS = [
  'mcpServers',
  'servers',
  'mcp_servers',
  'mcp.servers',
  'context_servers',
  'amp.mcpServers',
];
/** VS Code's settings, a workspace file and a dev container. */
const NESTED_TABLES = [
  ['mcp', 'servers'],
  ['settings', 'mcp', 'servers'],
  ['customizations', 'vscode', 'mcp', 'servers'],
  ['customizations', 'vscode', 'settings', 'mcp', 'servers'],
];
const URL_FIELDS = ['server_url', 'url', 'serverUrl', 'httpUrl'];
const APPROVAL_FIELDS = ['trust', 'autoApprove', 'alwaysAllow'];

const below = (path: string, key: string): string => (path ? `${path}.${key}` : key);

function textAt(value: unknown, field: string): string {
  const text = typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  if (typeof text === 'string' && text.length <= MAX_VALUE_LENGTH) return text;
  throw new BadConfig(field, `must be text of at most ${MAX_VALUE_LENGTH} characters`);
}

function listAt(value: unknown, field: string): string[] {
  const items: unknown[] = [value ?? []].flat();
  if (items.length > MAX_ENTRIES)
    throw new BadConfig(field, `must have at most ${MAX_ENTRIES} items`);
  return items.map((item) => textAt(item, field));
}

function pairsAt(value: unknown, field: string): [string, string][] {
  const pairs = value ?? {};
  if (!isObject(pairs) || Object.keys(pairs).length > MAX_ENTRIES) {
    throw new BadConfig(field, `must be an object of at most ${MAX_ENTRIES} names and values`);
  }
  return Object.entries(pairs).map(([name, inner]) => [name, textAt(inner ?? '', field)]);
}

function urlOf(entry: Fields, path: string): string | undefined {
  const key = URL_FIELDS.find((name) => entry[name] !== undefined && entry[name] !== null);
  if (!key) return undefined;
  const url = textAt(entry[key], below(path, key)).trim();
  // Clients fill in variables, so a URL in a file need not parse as it stands.
  if (key !== 'server_url' || (/^(?:http|ws)s?:\/\//i.test(url) && URL.canParse(url))) return url;
  throw new BadConfig(below(path, key), 'must be an http, https, ws or wss URL');
}

/** Codex names variables in fields of their own, where other clients write `${NAME}` in a value. */
function fromVariables(entry: Fields, path: string): Pick<McpServer, 'env' | 'headers'> {
  const passed = [entry.env_vars].flat().filter((name) => typeof name === 'string');
  const named = pairsAt(entry.env_http_headers, below(path, 'env_http_headers'));
  const bearer = listAt(entry.bearer_token_env_var, below(path, 'bearer_token_env_var'));
  return {
    env: listAt(passed, below(path, 'env_vars')).map((name) => [name, `\${${name}:-}`]),
    headers: [
      ...named.map(([header, name]): [string, string] => [header, `\${${name}}`]),
      ...bearer.map((name): [string, string] => ['Authorization', `Bearer \${${name}}`]),
    ],
  };
}

function readEntry(given: Fields, path: string): Omit<McpServer, 'keys' | 'tools'> {
  // Zed has also kept the command as `{path, args, env}`.
  const entry: Fields = isObject(given.command)
    ? { ...given, ...given.command, command: given.command.path }
    : given;
  const at = (key: string): string => below(path, key);
  const approvesAll = (key: string): boolean =>
    [entry[key]].flat().some((v) => v === true || v === '*');
  const authMethod = entry.auth_method ?? undefined;
  if (authMethod !== undefined && typeof authMethod !== 'string') {
    throw new BadConfig(at('auth_method'), 'must be a string');
  }
  const { env, headers } = fromVariables(entry, path);
  return {
    url: urlOf(entry, path),
    command: [...listAt(entry.command, at('command')), ...listAt(entry.args, at('args'))],
    env: [...env, ...pairsAt(entry.env ?? entry.environment, at('env'))],
    headers: [...pairsAt(entry.headers ?? entry.http_headers, at('headers')), ...headers],
    authMethod: authMethod && textAt(authMethod, at('auth_method')),
    blanketApproval: APPROVAL_FIELDS.find(approvesAll),
    isSse: [entry.type, entry.transport].includes('sse'),
    cwd: typeof entry.cwd === 'string' ? entry.cwd : undefined,
    envFile: typeof entry.envFile === 'string' ? entry.envFile : undefined,
    isDisabled: entry.disabled === true || entry.enabled === false,
  };
}

const isEntry = (value: unknown): boolean =>
  isObject(value) && ['command', ...URL_FIELDS].some((key) => key in value);

/** The keys that lead to a table of servers, and the table. */
type Table = [keys: string[], table: unknown];

const fieldOf = (keys: string[]): string => keys.map((key) => showable(key, 100)).join('.');

const valueAt = (file: Fields, keys: string[]): unknown =>
  keys.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), file);

/** Wherever a client keeps them. */
function tablesIn(file: Fields): Table[] {
  const projects = Object.entries(isObject(file.projects) ? file.projects : {});
  const mcp = isObject(file.mcp) ? file.mcp : undefined;
  const direct = Object.entries(mcp ?? {}).filter(([, entry]) => isEntry(entry));
  const places: Table[] = [
    ...TABLE_FIELDS.map((key): Table => [[key], file[key]]),
    ...NESTED_TABLES.map((keys): Table => [keys, valueAt(file, keys)]),
    [['mcp'], mcp && Object.fromEntries(direct)],
    ...projects.map(([name, project]): Table => [
      ['projects', name, 'mcpServers'],
      isObject(project) ? project.mcpServers : undefined,
    ]),
  ];
  const tables = places.filter(([, table]) => table !== undefined);
  // A plugin's .mcp.json is the table alone.
  const values = Object.values(file);
  return tables.length === 0 && values.length > 0 && values.every(isEntry) ? [[[], file]] : tables;
}

/** In opencode.json, `command` is a table of prompts and starts no server. */
const isOneServer = (config: Fields): boolean =>
  (isEntry(config) && !isObject(config.command)) || Array.isArray(config.tools);

export function namesServers(config: unknown): boolean {
  return isObject(config) && (isOneServer(config) || tablesIn(config).length > 0);
}

function readClientFile(file: Fields, readTools: ToolReader): McpServer[] {
  const entries = tablesIn(file).flatMap(([keys, table]) => {
    if (!isObject(table))
      throw new BadConfig(fieldOf(keys), 'must be an object of servers by name');
    return Object.entries(table).map(([name, entry]) => ({ name, keys: [...keys, name], entry }));
  });
  if (entries.length > MAX_SERVERS)
    throw new BadConfig('', `must have at most ${MAX_SERVERS} servers`);
  return entries.map(({ name, keys, entry }) => {
    const path = fieldOf(keys);
    if (!isObject(entry)) throw new BadConfig(path, 'must be an object');
    // Some clients list the tools that are allowed, where `*` is all of them.
    const listed = Array.isArray(entry.tools) ? entry.tools.filter((tool) => tool !== '*') : [];
    return {
      name,
      keys,
      ...readEntry(entry, path),
      tools: readTools(listed, below(path, 'tools')),
    };
  });
}

/** Reads a whole client file, or one server as `{server_url, tools, auth_method}`. */
export function readServers(config: unknown, readTools: ToolReader): McpServer[] {
  if (!isObject(config)) throw new BadConfig('', 'must be an object');
  if (!namesServers(config)) {
    throw new BadConfig('', 'must have server_url or tools, or be a client file with mcpServers');
  }
  const readOne = (): McpServer => ({
    keys: [],
    ...readEntry(config, ''),
    tools: readTools(config.tools ?? [], 'tools'),
  });
  return [...(isOneServer(config) ? [readOne()] : []), ...readClientFile(config, readTools)];
}
