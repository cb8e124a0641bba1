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

/** The gravest first. Reading anything but secrets is a privilege only in a combination. */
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
    capability: 'reads_secrets',
    severity: 'HIGH',
    does: 'read secrets',
    remediation:
      'What it returns enters the conversation. Remove it, or run its server with no secret in reach.',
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

const HINTED: Privilege = {
  capability: 'destroys',
  severity: 'MEDIUM',
  does: 'make changes that may not be undone',
  remediation: 'Have a person approve its calls, or use read-only credentials.',
};

function privilegesOf({ can, isOnlyHinted }: KnownTool): Privilege[] {
  const held = PRIVILEGES.filter(({ capability }) => can.has(capability));
  if (!isOnlyHinted) return held;
  return [...held.filter(({ capability }) => capability !== HINTED.capability), HINTED];
}

/** What keeps a capability within bounds, to complete its title. Null if nothing does. */
function boundOf(tool: KnownTool, capability: Capability): string | null {
  if (capability === 'runs_code') return tool.isSandboxed ? ' in a sandbox' : null;
  if (capability !== 'destroys' && capability !== 'writes_files') return null;
  if (tool.isConfined) return ' within the folders that it is given';
  return capability === 'destroys' && tool.isSmallScale ? ', an item at a time' : null;
}

const severityIn = (tool: KnownTool, { capability, severity }: Privilege): Level =>
  boundOf(tool, capability) ? 'MEDIUM' : severity;

export function checkPrivilege(tool: KnownTool): Issue[] {
  const held = privilegesOf(tool);
  const worst = held.find((each) => severityIn(tool, each) !== 'MEDIUM') ?? held[0];
  if (!worst) return [];
  const where = boundOf(tool, worst.capability) ?? '';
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
