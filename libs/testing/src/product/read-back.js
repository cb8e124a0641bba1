import { CVE, idsInPath } from './belongings.js';
import { fill, ROUTES } from './routes.js';

/** Stored too, though their replies bear no sign of the account. */
const UNMARKED = /^\/api\/.*\/(live|iocs|playbook|history)$/;

/** These show the usage, which reading changes, or are written to the audit log. */
const isCounted = ({ path, audit }) => /(keys|account)\/(usage|plan)$/.test(path) || audit?.action;

/** The replies that show stored data, by path. What is only computed may be corrected later. */
export async function readBack(owner, owned, mark) {
  const signs = [mark, ...Object.values(owned)];
  const reads = ROUTES.filter((route) => route.method === 'get' && !isCounted(route));
  const replies = {};
  for (const route of reads) {
    const path = fill(route.path, idsInPath(route.path, owned) ?? [CVE, CVE]);
    const { status, type, text, body } = await owner.get(path);
    if (status !== 200 || type !== 'application/json') continue;
    const isOwned = signs.some((sign) => (path + text).includes(sign));
    if (isOwned || UNMARKED.test(path)) replies[path] = body;
  }
  return replies;
}
