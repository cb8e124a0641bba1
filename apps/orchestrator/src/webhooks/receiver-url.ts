import { isIP } from 'node:net';
import { invalidField } from '#contracts';
import { type Egress, hostOf, isPublicAddress } from '#platform';

const LISTED = 'unless the operator lists its host in BARTIZAN_WEBHOOK_ALLOW';

function isPlainlyPrivate(host: string): boolean {
  return isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost$/.test(host);
}

/** Refuses early what could never be delivered. Where a name leads is checked at each attempt. */
export async function receiverUrl(egress: Egress, text: string): Promise<URL> {
  const url = new URL(text);
  const isPrivate = isPlainlyPrivate(hostOf(url));
  const isUsual = !isPrivate && url.protocol === 'https:';
  if (isUsual || (await egress.isAllowListed('webhook', text))) return url;
  const demand = isPrivate ? 'must be a public address' : 'must start with https://';
  throw invalidField('url', `${demand}, ${LISTED}`);
}
