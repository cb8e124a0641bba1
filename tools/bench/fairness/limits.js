// One caller at each stated limit. A scenario prepares what it needs, and returns its requests.
import { hash } from 'node:crypto';

const INTEL = '/api/v1/intel';
const AI = '/api/ai-security';
const MIB = 2 ** 20;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const get = (path) => ({ path });
const sending = (method) => (path, body) => ({
  method,
  path,
  body: Buffer.from(JSON.stringify(body)),
});
export const [post, patch] = [sending('POST'), sending('PATCH')];

export const windowsEntries = (count, from = 0) =>
  times(count, (at) => ({
    vendor: 'Microsoft',
    product: 'Windows',
    version: `10.0.19045.${from + at}`,
  }));

export const tensorflowVersions = (count) =>
  times(count, (at) => ({
    ecosystem: 'PyPI',
    name: 'tensorflow',
    version: `2.${at % 12}.${Math.floor(at / 12)}`,
  }));

export const assetWith = (details) => ({
  name: 'Bench',
  type: 'agent',
  provider: 'example',
  endpoint: 'https://bot.example/chat',
  env: 'prod',
  ...details,
});

const tools = times(500, (at) => ({
  name: `tool_${at}`,
  description: `Reads record ${at} from the store, and returns its fields to the user. `.repeat(7),
}));
const denseCode = 'class A { void f() { int a = b(c, 1) + d[2]; if (a < 3) { x.y("s"); } } }\n';
const value = (at) => `https://host${at}.example/${hash('sha256', String(at)).repeat(5)}`;
const privateFile = (from) => ({
  csv: ['url,tags', ...times(10_000, (at) => `${value(from + at)},"a,b,c,d,e"`)].join('\n'),
});

async function fullWatchlists(ask, entriesOf) {
  const ids = [];
  for (let list = 0; list < 20; list++) {
    ids.push((await ask(post(`${INTEL}/watchlists`, { entries: entriesOf(list) }))).data.id);
  }
  return ids;
}

async function realNames(ask) {
  const names = new Map();
  for (let [page, cursor] = [0, '']; page < 50 && cursor !== null; page++) {
    const { data } = await ask(get(`${INTEL}/live?limit=1000&cursor=${cursor}`));
    for (const { vendor, product } of data.items) {
      if (vendor && /\w/.test(product) && product.length < 100)
        names.set(`${vendor} ${product}`, { vendor, product });
    }
    cursor = data.next_cursor;
  }
  const all = [...names.values()];
  return (list) =>
    times(1000, (at) => ({
      ...all[(list * 1000 + at) % all.length],
      version: at % 2 ? `${list}.${at}` : undefined,
    }));
}

async function fullAssets(ask, count) {
  const paths = [];
  while (paths.length < count) {
    const { asset_id } = await ask(
      post(`${AI}/assets/register`, assetWith({ components: tensorflowVersions(5000) })),
    );
    paths.push(`${AI}/assets/${asset_id}`);
    await ask(post(`${paths.at(-1)}/scan`, {}));
  }
  return paths;
}

export const AT_LIMITS = {
  async 'watchlists of versions'(ask) {
    await fullWatchlists(ask, (list) => windowsEntries(1000, 1000 * list));
    return [get(`${INTEL}/top-threats?watchlist=all`)];
  },
  async 'watchlists of names'(ask) {
    await fullWatchlists(ask, await realNames(ask));
    return [
      get(`${INTEL}/live?watchlist=all&limit=1000`),
      get(`${INTEL}/rules?watchlist=all&limit=1000`),
    ];
  },
  async 'saving a watchlist'(ask) {
    const { id } = (await ask(post(`${INTEL}/watchlists`, { entries: [] }))).data;
    const entries = times(1000, (at) => ({
      vendor: at % 2 ? 'Microsoft' : `Vendr${at}`,
      product: `Windos ${at}`,
    }));
    return [patch(`${INTEL}/watchlists/${id}`, { entries })];
  },
  'scanning components': async (ask) =>
    (await fullAssets(ask, 2)).map((path) => post(`${path}/scan`, {})),
  async 'findings of large assets'(ask) {
    await fullAssets(ask, 20);
    return [get(`${AI}/findings?limit=100`), get(`${AI}/assets/affected-by/CVE-2022-41900`)];
  },
  async 'a 5 MiB SBOM'(ask) {
    const components = times(5000, (at) => ({
      purl: `pkg:npm/part-${at}@1.0.0`,
      description: 'x'.repeat(980),
    }));
    const { asset_id } = await ask(post(`${AI}/assets/register`, assetWith({})));
    return [
      patch(`${AI}/assets/${asset_id}`, { components: { bomFormat: 'CycloneDX', components } }),
    ];
  },
  async 'changing lockfiles, and their exposure'(ask) {
    const { asset_id } = await ask(post(`${AI}/assets/register`, assetWith({})));
    const upload = (round) => {
      const content = times(5000, (at) =>
        at < 1000 ? `tensorflow==${round}.${at % 15}.${at}` : `part-${at}==1.${round}`,
      ).join('\n');
      return patch(`${AI}/assets/${asset_id}`, {
        components: { files: [{ path: 'requirements.txt', content }] },
      });
    };
    await ask(upload(1));
    const reads = ['limit=1000', 'group=upgrade&limit=1000', 'format=csv'].map((query) =>
      get(`${INTEL}/exposure?${query}`),
    );
    return [upload(2), ...reads, upload(1), get('/api/orchestrator/god-mode/ciso')];
  },
  "an asset's tools": () =>
    times(8, (at) =>
      post(`${AI}/assets/register`, assetWith({ tools, system_prompt: `Help ${at}.` })),
    ),
  'private uploads': () =>
    times(3, (at) => post(`${INTEL}/iocs/private`, privateFile(10_000 * at))),
  async 'private indicators and tags'(ask) {
    for (let file = 0; file < 10; file++)
      await ask(post(`${INTEL}/iocs/private`, privateFile(10_000 * file)));
    return [
      get(`${INTEL}/iocs/report`),
      get(`${INTEL}/iocs/tags`),
      get(`${INTEL}/iocs?origin=all&tag=a`),
      post(`${INTEL}/iocs/tags`, { values: times(1000, value), add: ['a'] }),
    ];
  },
  lookups: () => [
    post(`${INTEL}/iocs/lookup`, { values: times(1000, value) }),
    post(`${INTEL}/iocs/lookup`, {
      text: times(2500, (at) => `Seen: ${value(at)} twice.`).join('\n'),
    }),
  ],
  exports: () => [get(`${INTEL}/iocs?format=stix&include_expired=true`)],
  'pages of 1,000': () => [
    get(`${INTEL}/live?limit=1000`),
    get(`${INTEL}/search?q=remote&limit=1000`),
    get(`${INTEL}/iocs?limit=1000&include_expired=true`),
  ],
  'code scans': () => [
    post('/api/vibe-code/scan', {
      language: 'java',
      code: denseCode.repeat(1e6 / denseCode.length),
    }),
    post('/api/vibe-code/scan', { language: 'cs', code: 'b<'.repeat(15_000) }),
    post('/api/vibe-code/scan', { language: 'java', code: 'b<'.repeat(400_000) }),
  ],
  'agent scans': () => [
    post(`${AI}/agents/scan`, {
      agent_type: 'mcp',
      tools,
      system_prompt: 'Be kind. '.repeat(11_000),
    }),
  ],
  assessments: () => [
    post(`${AI}/governance/assess`, {
      framework_id: 'eu-ai-act',
      org_context: 'A bank',
      ai_use_cases: times(100, (at) => `Case ${at} ranks applicants for a loan. `.repeat(24)),
    }),
  ],
};

/** With no account. Each has this many connections. */
export const FLOODS = {
  'anonymous reads': [200, [get(`${AI}/threat-feed`)]],
  'unfinished uploads': [
    200,
    [{ method: 'POST', path: '/api/auth/login', body: Buffer.alloc(MIB, ' '), unfinished: true }],
  ],
  'anonymous scans': [16, AT_LIMITS['code scans']()],
  'wrong passwords': [
    200,
    times(200, (at) =>
      post('/api/auth/login', { email: `user${at}@example.com`, password: 'wrong' }),
    ),
  ],
  'wrong tokens': [
    200,
    times(1000, (at) => ({
      path: `${INTEL}/live`,
      headers: { authorization: `Bearer a.b.${at}` },
    })),
  ],
};
