import { type Issue, issue } from '../model/issue.js';
import type { KnownTool } from './known-tool.js';

/** By the tool's name, with `server/` in front where a client file names the server. */
export type Fingerprints = Record<string, string>;

const keyOf = ({ label }: KnownTool): string =>
  label.server ? `${label.server}/${label.tool}` : label.tool;

export function fingerprintsOf(tools: KnownTool[]): Fingerprints {
  return Object.fromEntries(tools.map((tool) => [keyOf(tool), tool.fingerprint]));
}

export function checkChanges(tools: KnownTool[], approved: Fingerprints): Issue[] {
  const earlier = new Map(Object.entries(approved));
  return tools.flatMap((tool) => {
    const [was, now] = [earlier.get(keyOf(tool)), tool.fingerprint];
    if (was === now) return [];
    return issue('TOOL_CHANGED', {
      ...tool.label,
      severity: was ? 'HIGH' : 'MEDIUM',
      title: `${tool.label.tool} ${was ? 'has changed' : 'is new'} since the earlier scan`,
      evidence: was
        ? `Its fingerprint was ${was} and is ${now}.`
        : 'No fingerprint was sent for it.',
      remediation:
        'A server can change a tool after you approve it. Read the definition again, then keep ' +
        'the new fingerprints.',
    });
  });
}
