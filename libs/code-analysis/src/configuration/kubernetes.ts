// A pod's settings are sought at any depth, which covers every workload, lists and Helm's values.
import type { Match } from '../rules/match.js';
import { checkCapabilities, checkHostPath } from './host.js';
import { settingsOfEnvironment } from './settings.js';
import { checkSwitches } from './switches.js';
import { get, isTrue, type Item } from './tree.js';

const EVERYONE = /^system:(anonymous|unauthenticated|authenticated)$/;
const WRITING_ROLE = /^(cluster-admin|admin|edit)$/;

function checkBinding(binding: Item): Match[] {
  const role = get(binding, 'roleRef', 'name');
  if (!WRITING_ROLE.test(role.text)) return [];
  const names = get(binding, 'subjects').items.map((subject) => get(subject, 'name'));
  const everyone = names.find(({ text }) => EVERYONE.test(text));
  if (everyone) return [{ rule: 'cluster-open-to-anyone', at: everyone.at }];
  const isClusterWide = get(binding, 'kind').text === 'ClusterRoleBinding';
  return isClusterWide && role.text === 'cluster-admin'
    ? [{ rule: 'cluster-wide-access', at: role.at }]
    : [];
}

function checkClusterRole(role: Item): Match[] {
  if (get(role, 'kind').text !== 'ClusterRole') return [];
  const allowsAll = (rule: Item): boolean =>
    ['apiGroups', 'resources', 'verbs'].every((key) =>
      get(rule, key).items.some(({ text }) => text === '*' || text === ''),
    );
  return get(role, 'rules')
    .items.filter(allowsAll)
    .map(({ at }) => ({ rule: 'cluster-wide-access', at }));
}

function checkField(key: string, field: Item, parent: Item): Match[] {
  const { text, at } = field;
  switch (key) {
    case 'privileged':
      return isTrue(text) ? [{ rule: 'privileged-container', at }] : [];
    case 'allowPrivilegeEscalation':
      return isTrue(text) ? [{ rule: 'privileged-container', at, isWeak: true }] : [];
    case 'capabilities':
      return checkCapabilities(get(field, 'add'));
    case 'hostPID':
    case 'hostIPC':
    case 'hostNetwork':
      return isTrue(text)
        ? [{ rule: 'host-exposed-to-container', at, isWeak: key !== 'hostPID' }]
        : [];
    case 'hostPath':
      return checkHostPath(get(field, 'path').text, get(field, 'path'), false);
    case 'runAsUser':
      return text === '0' ? [{ rule: 'container-runs-as-root', at }] : [];
    case 'env':
      return checkSwitches(settingsOfEnvironment(field));
    case 'roleRef':
      return checkBinding(parent);
    case 'rules':
      return checkClusterRole(parent);
    default:
      return [];
  }
}

/** These name unsafe settings in order to forbid or describe them. */
const POLICY = /Policy$|Constraint|^CustomResourceDefinition$/;

export function checkKubernetes(item: Item): Match[] {
  if (POLICY.test(get(item, 'kind').text)) return [];
  return [
    ...item.items.flatMap(checkKubernetes),
    ...[...item.fields].flatMap(([key, field]) => [
      ...checkField(key, field, item),
      ...checkKubernetes(field),
    ]),
  ];
}
