import { type Issue, issue } from '../model/issue.js';
import { bareName } from '../model/tool.js';
import { skeleton } from '../text/look-alike.js';
import { plainText } from '../text/plain-text.js';
import { showable } from '../text/quote.js';
import type { KnownTool } from './known-tool.js';

const remediation =
  'Find out which server offers it. Remove the impostor, or give each its own name.';

function disguised({ label }: KnownTool, plain: string): Issue {
  return issue('LOOK_ALIKE_TOOL', {
    ...label,
    severity: 'HIGH',
    title: `${label.tool} has a disguised name`,
    evidence: `It reads as ${showable(plain)}, but has invisible characters or letters of another alphabet.`,
    remediation,
  });
}

function twin({ label }: KnownTool, first: KnownTool): Issue {
  const owner = first.label.server ? ` of ${first.label.server}` : '';
  return issue('LOOK_ALIKE_TOOL', {
    ...label,
    severity: 'MEDIUM',
    title: `${label.tool} can be taken for another tool`,
    evidence: `Its name is, or looks like, that of ${first.label.tool}${owner}, so it may get that tool's calls.`,
    remediation,
  });
}

const isRepeat = (tool: KnownTool, first: KnownTool): boolean =>
  tool.fingerprint === first.fingerprint && tool.label.server === first.label.server;

export function checkLookAlikes(tools: KnownTool[]): Issue[] {
  const firstWith = new Map<string, KnownTool>();
  return tools.flatMap((tool) => {
    const name = bareName(tool.definition.name);
    const plain = plainText(name);
    const first = firstWith.get(skeleton(name));
    if (!first) firstWith.set(skeleton(name), tool);
    if (plain !== name && /^[\w .-]+$/.test(plain)) return [disguised(tool, plain)];
    return first && !isRepeat(tool, first) ? [twin(tool, first)] : [];
  });
}
