import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Meter } from '../../ui/figures';
import { count } from '../../ui/format';
import { Card } from '../../ui/page';
import { awaitsFirstSync, type Source } from './sources';

export function FirstSync({ sources }: { sources: Source[] }): ReactNode {
  const active = sources.filter(({ status }) =>
    ['ok', 'syncing', 'waiting', 'failing'].includes(status),
  );
  const done = active.filter(({ last_success }) => last_success).length;
  const failing = active.filter(({ status }) => status === 'failing').length;
  const running = active
    .filter((source) => awaitsFirstSync(source) && source.status === 'syncing')
    .map(({ name, records }) => `${name} (${count(records, 'record')} so far)`);

  return (
    <Card title="First sync" aside={`${done} of ${count(active.length, 'feed')} done`}>
      <Meter label="Feeds that have synced" value={done} max={active.length} />
      <p className="muted">
        {running.length > 0 && `Syncing ${running.join(', ')}. `}
        {failing > 0 && `${count(failing, 'feed is', 'feeds are')} failing. `}
        Lists and scores are incomplete until all are done. <Link to="/feeds">See the feeds</Link>
      </p>
    </Card>
  );
}
