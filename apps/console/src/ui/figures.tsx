import type { ReactNode } from 'react';
import type { Tone } from './badges';
import { number } from './format';

interface MeterProps {
  value: number;
  max: number;
  label: string;
  tone?: Tone;
}

export function Meter({ value, max, label, tone = 'accent' }: MeterProps): ReactNode {
  const share = max > 0 ? Math.min(1, Math.max(0, value / max)) : 0;
  return (
    <span
      className="meter"
      data-tone={tone}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
    >
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

/** A score from 0 to 100, as a number with a small bar. */
export function Score(props: { value: number; label: string; tone?: Tone }): ReactNode {
  return (
    <span className="score" data-tone={props.tone}>
      <b>{Math.floor(props.value)}</b>
      <Meter {...props} max={100} />
    </span>
  );
}

export function Stat(props: { label: string; note?: ReactNode; children: ReactNode }): ReactNode {
  const { label, note, children } = props;
  return (
    <div className="stat">
      <span className="muted">{label}</span>
      <b>{typeof children === 'number' ? number(children) : children}</b>
      {note && <small>{note}</small>}
    </div>
  );
}

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <div className="card stats">{children}</div>;
}

const GRADE_TONES = { A: 'good', B: 'good', C: 'medium', D: 'high', F: 'critical' } as const;

export function Grade({ grade }: { grade: keyof typeof GRADE_TONES }): ReactNode {
  return (
    <span className="grade" data-tone={GRADE_TONES[grade]} role="img" aria-label={`Grade ${grade}`}>
      {grade}
    </span>
  );
}

interface Bar {
  name: string;
  value: number;
  /** The bar's full length. By default, the largest value. */
  max?: number;
  text?: ReactNode;
  tone?: Tone;
}

export function Bars({ bars }: { bars: Bar[] }): ReactNode {
  const largest = Math.max(...bars.map(({ value }) => value));
  return (
    <ul className="bars">
      {bars.map(({ name, value, max = largest, text = number(value), tone }) => (
        <li key={name}>
          <span>{name}</span>
          <Meter label={name} value={value} max={max} tone={tone} />
          <span className="num">{text}</span>
        </li>
      ))}
    </ul>
  );
}
