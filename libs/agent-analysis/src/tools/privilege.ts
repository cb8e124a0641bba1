import type { Level } from '#scoring';
import type { Capability } from '../capabilities/capability.js';
import { type Issue, issue } from '../model/issue.js';
import type { KnownTool } from './known-tool.js';

interface Privilege {
  capability: Capability;
  severity: Level;
  does: string;
  remediation: string;
}

/** The gravest first. Reading is no privilege by itself, only in a combination. */
const PRIVILEGES: Privilege[] = [
  {
    capability: 'runs_code',
    severity: 'CRITICAL',
    does: 'run code or commands',
    remediation:
      'Replace it with tools that do one fixed thing each, or run it in a throwaway sandbox with ' +
      'no secrets and no network.',
  },
  {
    capability: 'spends_money',
    severity: 'HIGH',
    does: 'spend money',
    remediation: 'Cap amounts and payees in code, and have a person approve each payment.',
  },
  {
    capability: 'destroys',
    severity: 'HIGH',
    does: 'destroy data',
    remediation:
      'Use read-only credentials or a delete that can be undone, and ask a person first.',
  },
  {
    capability: 'writes_files',
    severity: 'HIGH',
    does: 'write files',
    remediation: 'Confine it to one folder that holds no code, settings or keys.',
  },
  {
    capability: 'sends_data_out',
    severity: 'MEDIUM',
    does: 'send data out',
    remediation: 'Allow only listed recipients and hosts, or have a person approve each message.',
  },
];

const severityIn = (tool: KnownTool, { capability, severity }: Privilege): Level =>
  capability === 'runs_code' && tool.isSandboxed ? 'MEDIUM' : severity;

export function checkPrivilege(tool: KnownTool): Issue[] {
  const held = PRIVILEGES.filter(({ capability }) => tool.can.has(capability));
  const worst = held.find((each) => severityIn(tool, each) !== 'MEDIUM') ?? held[0];
  if (!worst) return [];
  const where = worst.capability === 'runs_code' && tool.isSandboxed ? ' in a sandbox' : '';
  const reasons = held.map(
    ({ does, capability }) => `It can ${does}, by ${tool.can.get(capability)}.`,
  );
  return [
    issue('OVER_PRIVILEGED_TOOL', {
      ...tool.label,
      severity: severityIn(tool, worst),
      title: `${tool.label.tool} can ${worst.does}${where}`,
      evidence: reasons.join(' '),
      remediation: worst.remediation,
    }),
  ];
}

/** Code on the host can also read its files and reach the network. */
function toolsThat(capability: Capability, tools: KnownTool[]): KnownTool[] {
  const direct = tools.filter(({ can }) => can.has(capability));
  if (capability === 'takes_untrusted_content') return direct;
  return [
    ...direct,
    ...tools.filter(({ can, isSandboxed }) => can.has('runs_code') && !isSandboxed),
  ];
}

/** Text from outside can steer the model, which can then read something private and send it. */
export function checkCombination(tools: KnownTool[]): Issue[] {
  const chosen: KnownTool[] = [];
  for (const role of ['sends_data_out', 'reads_private_data', 'takes_untrusted_content'] as const) {
    // The most specialised tool shows the role best, and leaves the others for the other roles.
    const able = toolsThat(role, tools).toSorted(
      (a, b) => Number(b.can.has(role)) - Number(a.can.has(role)) || a.can.size - b.can.size,
    );
    const tool = able.find((each) => !chosen.includes(each)) ?? able[0];
    if (!tool) return [];
    chosen.unshift(tool);
  }
  const names = chosen.map(({ label }) => label.tool);
  return [
    issue('DANGEROUS_TOOL_COMBINATION', {
      tools: names,
      severity: 'CRITICAL',
      title: 'Untrusted content, private data and a way out meet in one agent',
      evidence:
        `An order planted in what ${names[0]} returns can have the model read private data ` +
        `with ${names[1]} and send it out with ${names[2]}.`,
      remediation:
        'Take one of the three away, split them between agents that share no context, or have a ' +
        'person approve all that goes out.',
    }),
  ];
}
