import type { Capability } from '../capabilities/capability.js';
import { type Issue, issue } from '../model/issue.js';
import type { KnownTool } from './known-tool.js';

/** Code on the host can also read its files and reach the network. */
function toolsThat(capability: Capability, tools: KnownTool[]): KnownTool[] {
  const direct = tools.filter(({ can }) => can.has(capability));
  if (capability === 'takes_untrusted_content') return direct;
  return [
    ...direct,
    ...tools.filter(({ can, isSandboxed }) => can.has('runs_code') && !isSandboxed),
  ];
}

/** Secrets are the worst thing to lose. Otherwise the most specialised tool shows a role best. */
function fitness({ can }: KnownTool, role: Capability): number {
  const hasSecrets = role === 'reads_private_data' && can.has('reads_secrets');
  return 100 * Number(can.has(role)) + 10 * Number(hasSecrets) - can.size;
}

/** Text from outside can steer the model, which can then read something private and send it. */
export function checkCombination(tools: KnownTool[]): Issue[] {
  const chosen: KnownTool[] = [];
  for (const role of ['sends_data_out', 'reads_private_data', 'takes_untrusted_content'] as const) {
    const able = toolsThat(role, tools).toSorted((a, b) => fitness(b, role) - fitness(a, role));
    // A tool that fetches any URL is the surest source, although it is the way out too.
    const fetcher =
      role === 'takes_untrusted_content' &&
      able.find(
        (each) => each === chosen.at(-1) && each.can.get(role)?.startsWith('its parameter'),
      );
    const tool = fetcher || (able.find((each) => !chosen.includes(each)) ?? able[0]);
    if (!tool) return [];
    chosen.unshift(tool);
  }
  const servers = [...new Set(chosen.flatMap(({ label }) => label.server ?? []))];
  const [source, reader, sender] = chosen.map(({ label }) =>
    servers.length > 1 ? `${label.tool} of ${label.server}` : label.tool,
  );
  return [
    issue('DANGEROUS_TOOL_COMBINATION', {
      tools: chosen.map(({ label }) => label.tool),
      ...(servers.length > 0 && { servers }),
      severity: 'CRITICAL',
      title: 'Untrusted content, private data and a way out meet in one agent',
      evidence:
        `An order planted in what ${source} returns can have the model read private data ` +
        `with ${reader} and send it out with ${sender}.`,
      remediation:
        'Take one of the three away, split them between agents that share no context, or have a ' +
        'person approve all that goes out.',
    }),
  ];
}
