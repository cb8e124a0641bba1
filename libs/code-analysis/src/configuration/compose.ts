import type { Match } from '../rules/match.js';
import { checkCapabilities, checkHostPath } from './host.js';
import { settingsOfEnvironment } from './settings.js';
import { checkSwitches } from './switches.js';
import { get, isTrue, type Item } from './tree.js';

/** An image, and whether a service of it lets anyone in, by its command and variables. */
const DATA_STORES: [image: RegExp, isOpen: (settings: string) => boolean][] = [
  [/^(redis|valkey)$/, (settings) => !/requirepass|\.conf|aclfile|_PASSWORD=/.test(settings)],
  [
    /^mongo$/,
    (settings) => !/MONGO_INITDB_ROOT_|--auth|--config|--keyFile|env_file/.test(settings),
  ],
  [/^memcached$/, (settings) => !/-S\b|--auth-file|_PASSWORD=/.test(settings)],
  [/^(postgres|postgis|pgvector)$/, (settings) => settings.includes('HOST_AUTH_METHOD=trust')],
  [/^(mysql|mariadb)$/, (settings) => /ALLOW_EMPTY_(ROOT_)?PASSWORD=(yes|true|1)/i.test(settings)],
  [
    /^(elasticsearch|opensearch)$/,
    (settings) => /security\.enabled=false|DISABLE_SECURITY_PLUGIN=true/.test(settings),
  ],
];

function isPublished(port: Item): boolean {
  const address = get(port, 'host_ip').text || port.text;
  return !/^(127\.|\[?::1|localhost|\$\{\w+:-127\.)/.test(address);
}

function checkDataStore(service: Item): Match[] {
  const image = get(service, 'image').text.split('/').at(-1)?.split(/[:@]/)[0] ?? '';
  const isOpen = DATA_STORES.find(([name]) => name.test(image))?.[1];
  const port = get(service, 'ports').items.find(isPublished);
  if (!isOpen || !port) return [];
  const commands = [get(service, 'command'), get(service, 'entrypoint')];
  const settings = [
    ...service.fields.keys(),
    ...commands.flatMap((command) => [command, ...command.items]).map(({ text }) => text),
    ...settingsOfEnvironment(get(service, 'environment')).map(
      ({ name, value }) => `${name}=${value}`,
    ),
  ];
  return isOpen(settings.join(' ')) ? [{ rule: 'open-data-store', at: port.at }] : [];
}

function checkVolume(volume: Item): Match[] {
  const [source = '', target, mode = ''] = volume.text.split(':');
  const isReadOnly = /\bro\b/.test(mode) || isTrue(get(volume, 'read_only').text);
  // A path that stands alone is one in the container.
  return checkHostPath(target ? source : get(volume, 'source').text, volume, isReadOnly);
}

function checkService(service: Item): Match[] {
  const [privileged, pid] = [get(service, 'privileged'), get(service, 'pid')];
  const matches: Match[] = [
    ...checkCapabilities(get(service, 'cap_add')),
    ...get(service, 'volumes').items.flatMap(checkVolume),
    ...checkDataStore(service),
    ...checkSwitches(settingsOfEnvironment(get(service, 'environment'))),
  ];
  if (isTrue(privileged.text)) matches.push({ rule: 'privileged-container', at: privileged.at });
  if (pid.text === 'host') matches.push({ rule: 'host-exposed-to-container', at: pid.at });
  const network = get(service, 'network_mode');
  if (network.text === 'host')
    matches.push({ rule: 'host-exposed-to-container', at: network.at, isWeak: true });
  for (const { text, at } of get(service, 'security_opt').items)
    if (/[:=]unconfined$/.test(text))
      matches.push({ rule: 'privileged-container', at, isWeak: true });
  return matches;
}

export function checkCompose(document: Item): Match[] {
  return [...get(document, 'services').fields.values()].flatMap(checkService);
}
