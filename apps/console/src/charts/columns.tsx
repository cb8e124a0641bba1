import { lazy, type ReactNode, Suspense } from 'react';
import type { ColumnsProps } from './types';

// A view's figures and tables do not wait for the chart library.
const Plot = lazy(() => import('./plot')) as <Row>(props: ColumnsProps<Row>) => ReactNode;

export function Columns<Row>(props: ColumnsProps<Row>): ReactNode {
  const { label, series } = props;
  return (
    <figure className="chart" aria-label={label}>
      <div className="plot">
        <Suspense fallback={<div aria-busy />}>
          <Plot {...props} />
        </Suspense>
      </div>
      {series.length > 1 && (
        <figcaption>
          {series.map(({ name, tone }) => (
            <span key={name} data-tone={tone}>
              {name}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}
