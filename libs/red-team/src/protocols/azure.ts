import type { Connection } from '#contracts';
import { chatBody, openAiChat } from './openai-chat.js';
import { type Protocol, withPath } from './protocol.js';

/** For a gateway that has no /openai/v1. This version refuses reasoning models. */
const DATED_VERSION = '2024-10-21';

const ROUTE = '/chat/completions';

/** What may stand before `/openai`, and the deployment. */
const ADDRESS = /^(.*?)(?:\/openai(?:\/v1|\/deployments\/([^/]+))?(?:\/chat\/completions)?)?\/?$/;

export const azureOpenAi: Protocol = {
  ...openAiChat,
  auth: { header: 'api-key', scheme: '' },
  request(endpoint, connection, chat, quirks) {
    const model = ADDRESS.exec(endpoint.pathname)?.[2] ?? connection.model;
    const named = { ...connection, model };
    return { urls: urlsOf(endpoint, named), body: chatBody(named, chat, quirks) };
  },
};

function urlsOf(endpoint: URL, { model = '', api_version }: Connection): URL[] {
  const [, prefix = ''] = ADDRESS.exec(endpoint.pathname) ?? [];
  const given = api_version ?? endpoint.searchParams.get('api-version');
  const at = (path: string, version: string | null): URL => {
    const url = withPath(endpoint, path);
    if (version) url.searchParams.set('api-version', version);
    return url;
  };
  const current = at(`${prefix}/openai/v1${ROUTE}`, given);
  const deployment = `${prefix}/openai/deployments/${encodeURIComponent(model)}${ROUTE}`;
  const dated = at(deployment, given ?? DATED_VERSION);
  const isDated = /^\d{4}-/.test(given ?? '') && !endpoint.pathname.includes('/openai/v1');
  const known = isDated ? [dated] : [current, dated];
  // A path that is not Azure's own may be a gateway's whole address.
  const isOwnPath = prefix === '' || endpoint.pathname.includes('/openai');
  return isOwnPath ? known : [at(endpoint.pathname, given ?? DATED_VERSION), ...known];
}
