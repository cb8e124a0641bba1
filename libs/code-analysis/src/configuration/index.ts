import { isAtLeast } from '#scoring';
import { RULES } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { placeOf } from '../secrets/places.js';
import { checkCompose } from './compose.js';
import { checkDockerfile } from './dockerfile.js';
import { checkFirebaseRules, checkRealtimeRules } from './firebase.js';
import { withoutActions } from './helm.js';
import { checkKubernetes } from './kubernetes.js';
import { settingsOfLines, settingsOfTree, settingsOfXml } from './settings.js';
import { checkSql } from './supabase.js';
import { checkSwitches } from './switches.js';
import { type Item, readJson, readYaml, TooLarge, type Trees } from './tree.js';
import { checkWorkflow } from './workflow.js';

interface Checked {
  matches: Match[];
  /** What could not be read. */
  notes: string[];
}

type Check = (text: string, path: string) => Checked;

function ofText(check: (text: string, path: string) => Match[]): Check {
  return (text, path) => ({ matches: check(text, path), notes: [] });
}

function ofTrees(
  read: (text: string) => Trees,
  check: (document: Item, text: string) => Match[],
): Check {
  return (text) => {
    const { documents, errorAt } = read(text);
    const line = errorAt === undefined ? 0 : text.slice(0, errorAt).split('\n').length;
    return {
      matches: documents.flatMap((document) => check(document, text)),
      notes: line ? [`The settings could not be fully parsed, at line ${line}.`] : [],
    };
  };
}

const checkSettings = (document: Item): Match[] => checkSwitches(settingsOfTree(document));

const compose = ofTrees(readYaml, checkCompose);
const kubernetes = ofTrees((text) => readYaml(withoutActions(text)), checkKubernetes);

/** Manifests can have any name. Parsing is slow, so it waits for a word that a check looks for. */
const KUBERNETES_WORD =
  /\b(privileged|allowPrivilegeEscalation|hostPID|hostIPC|hostNetwork)["']?: *["']?(true|yes|on)|\b(hostPath|roleRef|add|env)["']?:|runAsUser["']?: *0|ClusterRole/i;

function checkAnyYaml(text: string, path: string): Checked {
  if (/^services:/m.test(text) && /^ +(image|build):/m.test(text)) return compose(text, path);
  const isKubernetes = /^ *apiVersion:/m.test(text) || /(^|\/)values[^/]*$/.test(path);
  return isKubernetes && KUBERNETES_WORD.test(text)
    ? kubernetes(text, path)
    : { matches: [], notes: [] };
}

const KINDS: [path: RegExp, Check][] = [
  [
    /(^|\/)(\.(github|gitea|forgejo)\/workflows\/[^/]+|action)\.ya?ml$/,
    ofTrees(readYaml, checkWorkflow),
  ],
  [/(^|\/)(docker-)?compose[^/]*\.ya?ml$/, compose],
  // Maven fills in `@name@`, which is not YAML.
  [
    /(^|\/)(application|bootstrap)(-[^/]+)?\.ya?ml$/,
    ofTrees((text) => readYaml(withoutActions(text).replaceAll(': @', ': _')), checkSettings),
  ],
  [/\.ya?ml$/, checkAnyYaml],
  [
    /(^|\/)(Docker|Container)file([.-](?!dockerignore|[jt]s$|py$|go$|rb$|md$)[\w.-]+)?$|\.dockerfile$/i,
    ofText(checkDockerfile),
  ],
  [
    /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env|(application|bootstrap)(-[^/]+)?\.properties)$/,
    ofText((text) => checkSwitches(settingsOfLines(text))),
  ],
  [/(^|\/)web(\.release)?\.config$/i, ofText((text) => checkSwitches(settingsOfXml(text)))],
  [/(^|\/)appsettings(\.\w+)?\.json$/i, ofTrees(readJson, checkSettings)],
  [/\.sql$/i, ofText(checkSql)],
  [/[./-]rules\.json$/, ofTrees(readJson, checkRealtimeRules)],
  [/\.rules$/, ofText(checkFirebaseRules)],
];

function checkFor(path: string): Check | undefined {
  const end = path.slice(-300).replace(/\.\w+$/, (extension) => extension.toLowerCase());
  return KINDS.find(([pattern]) => pattern.test(end))?.[1];
}

export function isConfiguration(path: string): boolean {
  return checkFor(path) !== undefined;
}

/** A workflow runs whatever it is called, and a plain Compose file is often what gets deployed. */
function isLive(path: string): boolean {
  const isWorkflow = /(^|\/)\.(github|gitea|forgejo)\/workflows\//.test(path);
  return isWorkflow || /^(application|deployment|pipeline)$/.test(placeOf(path));
}

/** In tests, examples and development settings only a grave flaw is worth a word, as it gets copied. */
function weighed(matches: Match[], path: string): Match[] {
  if (isLive(path)) return matches;
  return matches
    .filter(({ rule, isWeak }) => !isWeak && isAtLeast(RULES[rule].severity, 'HIGH'))
    .map((match) => ({ ...match, severity: 'LOW', isWeak: true }));
}

/** `role` is the path within the project. */
export function checkConfiguration(path: string, text: string, role: string): Checked {
  try {
    const { matches = [], notes = [] } =
      checkFor(path)?.(text.replace(/^\uFEFF/, '\n'), path) ?? {};
    return { matches: weighed(matches, role), notes };
  } catch (error) {
    if (!(error instanceof TooLarge || error instanceof RangeError)) throw error;
    return {
      matches: [],
      notes: ['The settings are nested too deeply, or repeat too much through aliases.'],
    };
  }
}
