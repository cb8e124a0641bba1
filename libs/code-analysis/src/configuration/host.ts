// What gives a container a hold on its host, in Compose and in Kubernetes alike.
import type { Match } from '../rules/match.js';
import type { Item } from './tree.js';

const ESCAPING_CAPABILITY = /^(CAP_)?(ALL|SYS_ADMIN|SYS_MODULE|SYS_RAWIO|DAC_READ_SEARCH)$/i;
const RUNTIME_SOCKET = /\/(docker|containerd|crio|podman)\.sock$/;
const SYSTEM_FOLDER = /^\/(etc|root|home|proc|run|var\/run|var\/lib\/(docker|kubelet))?\/?$/;

export function checkCapabilities({ items }: Item): Match[] {
  return items
    .filter(({ text }) => ESCAPING_CAPABILITY.test(text))
    .map(({ at }) => ({ rule: 'privileged-container', at }));
}

export function checkHostPath(path: string, { at }: Item, isReadOnly: boolean): Match[] {
  if (RUNTIME_SOCKET.test(path)) return [{ rule: 'host-exposed-to-container', at }];
  if (!SYSTEM_FOLDER.test(path)) return [];
  return [{ rule: 'host-exposed-to-container', at, isWeak: isReadOnly }];
}
