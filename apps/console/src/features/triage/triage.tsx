import type { ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Badge, Status } from '../../ui/badges';
import { deadlineDay } from '../../ui/deadlines';
import { SelectFilter, useChoice, useParam } from '../../ui/filters';
import { day } from '../../ui/format';
import { Ago } from '../../ui/time';

export type Triage = NonNullable<Reply<'GET /api/v1/intel/threats/{id}'>['data']['triage']>;

const TONES = {
  in_progress: 'accent',
  fixed: 'good',
  not_affected: 'good',
  accepted: 'low',
} as const;

export function TriageBadge({ triage }: { triage?: Triage | null }): ReactNode {
  if (!triage) return null;
  if (triage.pending_acceptance) return <Badge tone="medium">Awaits approval</Badge>;
  return triage.overdue ? (
    <Badge tone="critical">Overdue</Badge>
  ) : (
    <Status value={triage.status} tones={TONES} />
  );
}

/** For `Facts`. */
export function triageFacts(triage: Triage | null | undefined): Record<string, ReactNode> {
  if (!triage) return {};
  return {
    Status: <TriageBadge triage={triage} />,
    Owner: triage.owner?.email ?? 'Nobody',
    Due: triage.due_at && deadlineDay(triage.due_at),
    'Accepted until': triage.accepted_until && deadlineDay(triage.accepted_until),
    Reason: triage.acceptance?.reason && <span className="prose">{triage.acceptance.reason}</span>,
    Approved: triage.acceptance?.approved_at && day(triage.acceptance.approved_at),
    Note: triage.note && <span className="prose">{triage.note}</span>,
    Triaged: <Ago time={triage.updated_at} />,
  };
}

const STATES = ['overdue', 'awaiting_approval', 'closed', 'all'] as const;

export function useTriageFilter(): { triage: 'open' | (typeof STATES)[number]; owner?: string } {
  const [mine] = useParam('mine');
  return { triage: useChoice('triage', STATES) ?? 'open', owner: mine && 'me' };
}

export function TriageFilter(): ReactNode {
  return <SelectFilter name="triage" label="Triage" none="Open" choices={STATES} />;
}
