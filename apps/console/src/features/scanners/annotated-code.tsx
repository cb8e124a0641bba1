import { Fragment, type ReactNode, useState } from 'react';
import { Badge, LevelBadge, toneOf } from '../../ui/badges';
import { count, words } from '../../ui/format';
import type { Scanned } from './types';

type Finding = Scanned['result']['findings'][number];

const CONTEXT_LINES = 4;
const OPENED_AT_ONCE = 200;

function around(line: number, before: number, after: number): number[] {
  return Array.from({ length: before + after + 1 }, (_, index) => line - before + index);
}

/** The lines of each finding and its trace, with the rest folded, so that a long file stays quick. */
export function AnnotatedCode({
  code,
  findings,
}: {
  code: string;
  findings: Finding[];
}): ReactNode {
  const [opened, setOpened] = useState<number[]>([]);
  const lines = code.trimEnd().split('\n');
  const traced = new Set(
    findings.flatMap(({ trace }) => trace.flatMap(({ path, line }) => (path ? [] : line))),
  );
  const findingsAt = Map.groupBy(findings, ({ line }) => line);
  const near = [...traced, ...findingsAt.keys()].flatMap((line) =>
    around(line, CONTEXT_LINES, CONTEXT_LINES),
  );
  const shown = [...new Set([...near, ...opened])]
    .filter((line) => line >= 1 && line <= lines.length)
    .sort((a, b) => a - b);

  const gap = (after: number, before: number): ReactNode =>
    before - after > 1 && (
      <button
        className="source-gap"
        onClick={() =>
          setOpened([...opened, ...around(after, 0, Math.min(before - after, OPENED_AT_ONCE))])
        }
      >
        {count(before - after - 1, 'more line')}
      </button>
    );

  return (
    <div className="source">
      {shown.map((line, index) => {
        const found = findingsAt.get(line) ?? [];
        const tone =
          toneOf(found[0]?.severity ?? null) ?? (traced.has(line) ? 'accent' : undefined);
        return (
          <Fragment key={line}>
            {gap(shown[index - 1] ?? 0, line)}
            <div className="source-line" data-line={line} data-tone={tone}>
              <code>{lines[line - 1]}</code>
            </div>
            {found.map((finding, order) => (
              <FindingNote key={order} finding={finding} />
            ))}
          </Fragment>
        );
      })}
      {gap(shown.at(-1) ?? 0, lines.length + 1)}
    </div>
  );
}

function FindingNote({ finding }: { finding: Finding }): ReactNode {
  const { severity, title, cwe, rule_id, confidence, remediation, trace } = finding;
  return (
    <article className="source-finding stack tight">
      <div className="row">
        <LevelBadge level={severity} />
        <h3>{title}</h3>
        <small className="end">
          {cwe} · {rule_id} · {confidence} confidence
        </small>
      </div>
      {trace.length > 0 && (
        <ol className="trace" aria-label="How the data gets here">
          {trace.map(({ path, line, kind, description }, index) => (
            <li key={index}>
              <Badge>{words(kind)}</Badge>
              <small className="breakable">{path ? `${path}:${line}` : `Line ${line}`}</small>
              <span>{description}</span>
            </li>
          ))}
        </ol>
      )}
      <p>
        <strong>Fix:</strong> {remediation}
      </p>
    </article>
  );
}
