import { type ReactNode, useEffect, useState } from 'react';
import { relative } from './format';

export function useNow(everyMs: number): number {
  const [now, setNow] = useState(() => Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Ago({ time, none = 'Never' }: { time: string | null; none?: string }): ReactNode {
  const now = useNow(30_000);
  if (!time) return <span className="muted">{none}</span>;
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {relative(time, now)}
    </time>
  );
}
