import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { ServerApi } from '../checking/server-api.js';
import { count } from '../checking/terminal.js';
import { answering, READ_ONLY, reply } from './reply.js';

type Fields = Record<string, unknown>;

interface Intel<Data> {
  data: Data;
  as_of: string | null;
}

/** An agent is waiting, so a server that is down is reported at once. */
const NO_RETRY = 0;

const CveInput = z.object({
  id: z
    .string()
    .regex(/^CVE-\d{4}-\d{4,12}$/i)
    .describe('Such as CVE-2021-44228.'),
});
const IndicatorInput = z.object({
  value: z.string().min(1).max(2048).describe('An IP address, a domain, a link or a hash.'),
});

const only = (item: Fields, fields: string): Fields =>
  Object.fromEntries(fields.split(' ').map((field) => [field, item[field]]));

async function lookUpCve(api: ServerApi, id: string): Promise<CallToolResult> {
  const { data, as_of } = await api.get<Intel<Fields>>(`threats/${id.toUpperCase()}`, NO_RETRY);
  const fields =
    'id title threat_level priority_score provisional rejected cisa_kev known_ransomware_use cvss epss reasoning description packages';
  return reply('The CVE is known. Its priority runs from 0 to 100, and high is urgent.', {
    ...only(data, fields),
    as_of,
  });
}

async function lookUpIndicator(api: ServerApi, value: string): Promise<CallToolResult> {
  type Matches = { items: (Fields & { sources: Fields[] })[]; unreadable: unknown[] };
  const { data, as_of } = await api.send<Intel<Matches>>('POST', 'iocs/lookup', {
    values: [value],
  });
  if (data.unreadable.length > 0)
    return { ...reply('That is no kind of indicator that we know.'), isError: true };
  if (data.items.length === 0)
    return reply('No loaded feed lists it. That does not show that it is safe.', { as_of });
  const matches = data.items.map((item) => ({
    ...only(item, 'type value active withheld confidence tlp last_seen tags'),
    sources: item.sources.map(({ name }) => name),
  }));
  return reply(`It matches ${count(matches.length, 'indicator')}.`, { matches, as_of });
}

async function listExposure(api: ServerApi): Promise<CallToolResult> {
  type Exposure = Fields & { items: (Fields & { assets: Fields[] })[]; open_flaws: number };
  const { data, as_of } = await api.get<Intel<Exposure>>('exposure?limit=10', NO_RETRY);
  const flaws = data.items.map((item) => ({
    ...only(item, 'id title threat_level cisa_kev packages'),
    assets: item.assets.map(({ name }) => name),
  }));
  const doubt = data.provisional ? ' Not everything could be checked, so there may be more.' : '';
  return reply(`${count(Number(data.open_flaws), 'open flaw')}, the most urgent first.${doubt}`, {
    flaws,
    ...only(data, 'coverage stale_feeds'),
    as_of,
  });
}

export function addIntelTools(server: McpServer, api: ServerApi): void {
  server.registerTool(
    'lookup_cve',
    {
      description: 'Tells how urgent a CVE is, why, and which versions fix it.',
      inputSchema: CveInput,
      annotations: READ_ONLY,
    },
    answering(({ id }) => lookUpCve(api, id)),
  );
  server.registerTool(
    'lookup_indicator',
    {
      description:
        'Tells whether threat feeds list an indicator. The indicator itself is never contacted.',
      inputSchema: IndicatorInput,
      annotations: READ_ONLY,
    },
    answering(({ value }) => lookUpIndicator(api, value)),
  );
  server.registerTool(
    'list_exposure',
    {
      description: "Lists the ten most urgent open flaws in the organisation's registered assets.",
      inputSchema: z.object({}),
      annotations: READ_ONLY,
    },
    answering(() => listExposure(api)),
  );
}
