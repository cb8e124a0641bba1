import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/badges';
import { Button } from '../../ui/button';
import { number } from '../../ui/format';
import { Empty } from '../../ui/states';
import { type Column, Lines, Table, UNKNOWN } from '../../ui/table';
import { type Component, componentKey } from './types';

function originOf({ ecosystem, file, line, via, gap }: Component): string {
  if (gap === 'no_lockfile') return 'No lockfile holds its dependencies';
  return [
    ecosystem ?? 'Unknown ecosystem',
    file && (line ? `${file}:${line}` : file),
    via?.length && `via ${via.join(' › ')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

const COLUMNS: Column<Component>[] = [
  {
    head: 'Package',
    kind: 'main',
    cell: (one) => (
      <Lines sub={originOf(one)}>
        <span>{one.name}</span>
        {one.direct !== undefined && <Badge>{one.direct ? 'Direct' : 'Transitive'}</Badge>}
        {one.dev && <Badge title="Only development needs it">Dev</Badge>}
        {one.local && <Badge title="Part of the project itself">Local</Badge>}
      </Lines>
    ),
  },
  {
    head: 'Version',
    cell: ({ version, range }) => (
      <span className="clipped" title={version ?? range}>
        {version ?? (range ? `Not pinned: ${range}` : UNKNOWN)}
      </span>
    ),
  },
];

const MORE_ROWS = 100;

interface Props {
  components: Component[];
  /** How many rows show at first. An asset may have 5,000. */
  most: number;
  action?: (component: Component) => ReactNode;
}

export function ComponentTable({ components, most, action }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const [shown, setShown] = useState(most);
  const text = filter.trim().toLowerCase();
  const found = components.filter(({ name, version, file }) =>
    [name, version, file].join(' ').toLowerCase().includes(text),
  );
  return (
    <>
      <div className="list-note row">
        <input
          type="search"
          aria-label="Filter components"
          placeholder="Filter by name or file"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          // Within a form, Enter would send it.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <small>
          {number(Math.min(shown, found.length))} of {number(found.length)}
        </small>
      </div>
      <Table
        label="Components"
        rows={found.slice(0, shown)}
        keyOf={componentKey}
        empty={<Empty title="No component matches" />}
        columns={[...COLUMNS, action ? { head: 'Remove', kind: 'actions', cell: action } : false]}
      />
      {found.length > shown && (
        <div className="more">
          <Button onClick={() => setShown(shown + MORE_ROWS)}>Show more</Button>
        </div>
      )}
    </>
  );
}
