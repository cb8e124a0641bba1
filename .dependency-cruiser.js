// Folders import one way. `npm run check:imports` fails on any of these, type-only imports included.

/** The order of the subfolders of each folder that has nested ones, lowest first. */
const LAYERS = {
  'apps/intel/src': [
    'files',
    'records',
    'store',
    'feeds',
    'features',
    'alerts',
    'ingest',
    'playbooks',
  ],
  'apps/orchestrator/src': ['entitlements', 'webhooks', 'pipeline'],
  'apps/gateway/src': ['config|quotas|access|audit|openapi|http|metrics|shedding', 'routes'],
  'apps/console/src': ['state', 'api', 'ui|charts|session|navigation', 'features', 'shell'],
  'libs/agent-analysis/src': [
    'text|secrets|model|capabilities',
    'poisoning',
    'config|tools|prompt',
    'steering',
  ],
};

// The rule on folder cycles misses one that enters and leaves a folder by different subfolders.
const layerRules = Object.entries(LAYERS).flatMap(([root, layers]) =>
  layers.slice(0, -1).map((layer, index) => ({
    name: 'no-upward-import',
    from: { path: `^${root}/(${layer})/` },
    to: { path: `^${root}/(${layers.slice(index + 1).join('|')})/` },
  })),
);

// A new folder must be given its place in LAYERS, or the rules above would not see it.
const IN_A_LAYER = Object.entries(LAYERS).map(
  ([root, layers]) => `^${root}/(${layers.join('|')})/`,
);
const unlistedRules = [
  { from: { path: '/src/[^/]+/[^/]+/', pathNot: IN_A_LAYER }, to: {} },
  { from: { path: '/src/[^/]+/[^/]+/[^/]+/' }, to: {} },
  { from: { path: IN_A_LAYER }, to: { path: '/src/[^/]+/', pathNot: IN_A_LAYER } },
].map((rule) => ({ name: 'no-folder-outside-layers', ...rule }));

// A folder's own files assemble its subfolders, so nothing below may import them.
const parentRules = ['[^/]+/', '[^/]+/[^/]+/', '[^/]+/[^/]+/[^/]+/'].map((below) => ({
  name: 'no-import-from-parent-folder',
  from: { path: `^(.+/)${below}[^/]+$` },
  to: { path: '^$1[^/]+$' },
}));

export default {
  forbidden: [
    { name: 'no-file-cycle', from: {}, to: { circular: true } },
    { name: 'no-folder-cycle', scope: 'folder', from: {}, to: { circular: true } },
    ...layerRules,
    ...unlistedRules,
    ...parentRules,
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    // Nx checks the imports between projects.
    includeOnly: '^(apps|libs)/[^/]+/src/',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { extensions: ['.ts', '.tsx', '.js'] },
  },
};
