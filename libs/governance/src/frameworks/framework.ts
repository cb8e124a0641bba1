import type { ControlPriority, FrameworkId, ActRole } from '#contracts';
import type { OwaspLlmId } from '#scoring';

/** What assets and their scans can show, for or against a control. */
export type Topic =
  'inventory' | 'scan' | 'redteam' | 'components' | 'logging' | 'human_approval' | OwaspLlmId;

/** Whom a duty of the EU AI Act binds, for which systems, and from when. */
export interface Duty {
  roles: ActRole[];
  systems: 'all' | 'high_risk' | 'transparency' | 'general_purpose';
  from: string;
}

export interface Control {
  id: string;
  group: string;
  title: string;
  /** Our judgement of what to do first, not the framework's. */
  priority: ControlPriority;
  topics: Topic[];
  duty?: Duty;
}

export interface Framework {
  id: FrameworkId;
  name: string;
  version: string;
  controls: Control[];
}

export type Row = [id: string, priority: ControlPriority, title: string, ...topics: Topic[]];

export function group(name: string, rows: Row[], duty?: Duty): Control[] {
  return rows.map(([id, priority, title, ...topics]) => ({
    id,
    group: name,
    title,
    priority,
    topics,
    duty,
  }));
}
