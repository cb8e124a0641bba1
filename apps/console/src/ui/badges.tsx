import type { ReactNode } from 'react';
import type { Level } from '../api/types';
import { words } from './format';

export type Tone = 'critical' | 'high' | 'medium' | 'low' | 'good' | 'accent';

const LEVEL_TONES: Record<Level, Tone> = {
  CRITICAL: 'critical',
  HIGH: 'high',
  MEDIUM: 'medium',
  LOW: 'low',
};

export function toneOf(level: Level | 'UNKNOWN' | null): Tone | undefined {
  return level && level !== 'UNKNOWN' ? LEVEL_TONES[level] : undefined;
}

export function Badge(props: { tone?: Tone; title?: string; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={props.tone} title={props.title}>
      {props.children}
    </span>
  );
}

export function LevelBadge({ level }: { level: Level | 'UNKNOWN' }): ReactNode {
  return <Badge tone={toneOf(level)}>{words(level)}</Badge>;
}

/** A severity that is only assumed has no colour, so that it does not pass for a rating. */
export function SeverityBadge(props: { severity: Level; provisional?: boolean }): ReactNode {
  if (!props.provisional) return <LevelBadge level={props.severity} />;
  return <Badge title="No source rates it">{words(props.severity)}, assumed</Badge>;
}

/** A status of the API, in words, coloured by a table that its feature keeps. */
export function Status<Value extends string>(props: {
  value: Value;
  tones: Partial<Record<Value, Tone>>;
}): ReactNode {
  return <Badge tone={props.tones[props.value]}>{words(props.value)}</Badge>;
}

export const RUN_TONES = { running: 'accent', completed: 'good', failed: 'critical' } as const;

/** That an engagement has ended says nothing good of its target. */
export const ENGAGEMENT_TONES = { running: 'accent', failed: 'critical' } as const;

export function Provisional({ when }: { when: boolean }): ReactNode {
  return when && <Badge title="It rests on something that is not known.">Provisional</Badge>;
}

export function Tags({ values }: { values: readonly string[] }): ReactNode {
  return (
    <span className="tags">
      {[...new Set(values)].map((value) => (
        <Badge key={value}>{value}</Badge>
      ))}
    </span>
  );
}
