import { type MouseEvent, type ReactNode, useState } from 'react';
import { Button } from './button';
import { number } from './format';

export interface Column<Row> {
  head: string;
  cell: (row: Row) => ReactNode;
  /** `main` takes the spare width, `extra` is left out on a phone, and `actions` has no heading. */
  kind?: 'main' | 'num' | 'extra' | 'num extra' | 'actions';
}

interface TableProps<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
  /** Needed where rows come and go, and hold a control. */
  keyOf?: (row: Row) => string;
  /** In place of a table with no rows. */
  empty?: ReactNode;
  /** How many rows show until all are asked for. */
  most?: number;
}

/** A click anywhere in a row follows its `row-link`, unless it hit a control or selected text. */
function followRow({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  if ((target as Element).closest('a, button, select, dialog') || getSelection()?.toString())
    return;
  currentTarget.querySelector<HTMLElement>('.row-link')?.click();
}

export function Table<Row>(props: TableProps<Row>): ReactNode {
  const { label, columns, rows, keyOf, empty } = props;
  const [most, setMost] = useState(props.most ?? Infinity);
  if (rows.length === 0 && empty) return empty;
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ head, kind }) => (
              <th key={head} scope="col" className={kind}>
                {kind === 'actions' ? <span className="unseen">{head}</span> : head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map((row, index) => (
            <tr key={keyOf?.(row) ?? index} onClick={followRow}>
              {shown.map(({ head, cell, kind }) => (
                <td key={head} className={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <div className="more">
          <Button onClick={() => setMost(Infinity)}>Show all {number(rows.length)}</Button>
        </div>
      )}
    </div>
  );
}

export const UNKNOWN = <span className="muted">Unknown</span>;

export function Lines({ children, sub }: { children: ReactNode; sub?: ReactNode }): ReactNode {
  return (
    <>
      <div className="line">{children}</div>
      {sub && <div className="subline">{sub}</div>}
    </>
  );
}
