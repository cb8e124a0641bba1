import { AxisBottom, AxisLeft } from '@visx/axis';
import { useParentSize } from '@visx/responsive';
import { scaleBand, scaleLinear } from '@visx/scale';
import { BarStack } from '@visx/shape';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { number } from '../ui/format';
import type { ColumnsProps } from './types';

const MARGIN = { top: 8, bottom: 22, left: 38 };
const LABEL_WIDTH = 84;
const TICK_LABEL = { fill: 'var(--muted)', fontSize: 11, fontFamily: 'inherit' };
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

/** Pointing at a column, or the arrow keys, give its figures. */
export default function Plot<Row>(props: ColumnsProps<Row>): ReactNode {
  const { label, rows, labelOf, series } = props;
  const { parentRef, width, height } = useParentSize({ debounceTime: 30 });
  const [at, setAt] = useState<number | null>(null);
  const chosen = rows[at ?? -1];

  const totals = rows.map((row) => series.reduce((sum, { valueOf }) => sum + valueOf(row), 0));
  const labels = rows.map(labelOf);
  const x = scaleBand({
    domain: labels,
    range: [MARGIN.left, Math.min(width, MARGIN.left + rows.length * LABEL_WIDTH)],
    padding: 0.22,
  });
  const y = scaleLinear({
    domain: [0, Math.max(1, ...totals)],
    range: [height - MARGIN.bottom, MARGIN.top],
  }).nice(3);
  const levels = y.ticks(3).filter(Number.isInteger);
  const every = Math.ceil(LABEL_WIDTH / Math.max(1, x.step()));
  // Counted from the newest, and half a step in, so that the last label is not cut off at the edge.
  const shownLabels = labels.filter(
    (_, index) => (labels.length - index) % every === Math.ceil(every / 2) % every,
  );

  function step({ key }: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) setAt(((at ?? 0) + by + rows.length) % rows.length);
  }

  return (
    <div
      ref={parentRef}
      role="group"
      aria-label={`${label}. The arrow keys read its columns.`}
      tabIndex={0}
      onKeyDown={step}
      onFocus={() => setAt(at ?? rows.length - 1)}
      onBlur={() => setAt(null)}
      onPointerLeave={() => setAt(null)}
    >
      {width > MARGIN.left && (
        <svg width={width} height={height} aria-hidden>
          {levels.map((level) => (
            <line
              key={level}
              x1={MARGIN.left}
              x2={width}
              y1={y(level)}
              y2={y(level)}
              stroke="var(--line)"
            />
          ))}
          <AxisLeft
            scale={y}
            left={MARGIN.left + 2}
            tickValues={levels}
            tickFormat={(value) => COMPACT.format(Number(value))}
            tickLabelProps={TICK_LABEL}
            hideAxisLine
            hideTicks
          />
          <AxisBottom
            scale={x}
            top={height - MARGIN.bottom - 4}
            tickValues={shownLabels}
            tickLabelProps={TICK_LABEL}
            hideAxisLine
            hideTicks
          />
          <BarStack
            data={rows}
            keys={series.map((_, index) => index)}
            x={labelOf}
            value={(row, index) => series[index]?.valueOf(row) ?? 0}
            xScale={x}
            yScale={y}
            color={(index) => `var(--${series[index]?.tone}-fill)`}
          />
          {labels.map((name, index) => (
            <rect
              key={name}
              x={(x(name) ?? 0) - (x.step() - x.bandwidth()) / 2}
              width={x.step()}
              height={height - MARGIN.bottom}
              fill={index === at ? 'var(--hover)' : 'transparent'}
              onPointerEnter={() => setAt(index)}
            />
          ))}
        </svg>
      )}
      <div role="status">{chosen && <Readout {...props} row={chosen} />}</div>
    </div>
  );
}

function Readout<Row>({ row, rows, labelOf, series }: ColumnsProps<Row> & { row: Row }): ReactNode {
  // On the far side, where it hides nothing that is being read.
  const side = rows.indexOf(row) < rows.length / 2 ? { right: 0 } : { left: MARGIN.left };
  return (
    <div className="readout" style={side}>
      <strong>{labelOf(row)}</strong>
      {series.map(({ name, valueOf }) => (
        <div key={name}>
          {name}: {number(valueOf(row))}
        </div>
      ))}
    </div>
  );
}
