import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { REPORT_TABS } from '../../navigation/navigation';
import { RUN_TONES, Status } from '../../ui/badges';
import { Stat, Stats } from '../../ui/figures';
import { duration, number, words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

const ROUTE = 'GET /api/orchestrator/god-mode/status';

type Run = NonNullable<Reply<typeof ROUTE>['last_run']>;

type Phase = Run['phases'][number];

function outcome({ error, counts = {} }: Phase): string {
  const counted = Object.entries(counts).map(([name, value]) => `${words(name)}: ${number(value)}`);
  return error ?? counted.join(' · ');
}

const COLUMNS: Column<Phase>[] = [
  {
    head: 'Phase',
    kind: 'main',
    cell: (phase) => (
      <Lines sub={outcome(phase)}>{words(phase.name).replace('attack', 'ATT&CK')}</Lines>
    ),
  },
  { head: 'Status', cell: ({ status }) => <Status value={status} tones={RUN_TONES} /> },
  { head: 'Time', kind: 'num', cell: ({ duration_ms: ms }) => (ms === null ? '–' : duration(ms)) },
];

export default function Pipeline(): ReactNode {
  return (
    <Page title="Reports" tabs={REPORT_TABS}>
      <PipelineRuns />
    </Page>
  );
}

export function PipelineRuns(): ReactNode {
  const status = useRead(ROUTE, {}, { poll: ({ run_in_progress }) => run_in_progress && 3000 });
  return (
    <Loaded query={status} framed>
      {({ lifetime, current_run, last_run }) => (
        <>
          <Stats>
            <Stat label="Last success">
              <Ago time={lifetime.last_success_at} />
            </Stat>
            <Stat label="Runs">{lifetime.runs}</Stat>
            <Stat label="Failed">{lifetime.failed}</Stat>
            <Stat label="Average time">
              {lifetime.average_duration_ms === null
                ? 'Unknown'
                : duration(lifetime.average_duration_ms)}
            </Stat>
          </Stats>
          {current_run && <Phases title="Running now" run={current_run} />}
          {last_run && <Phases title="Last run" run={last_run} />}
          {!current_run && !last_run && (
            <Card>
              <Empty title="It has not run yet">
                A run starts by itself once there is data, unless the operator has switched that
                off.
              </Empty>
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function Phases({ title, run }: { title: string; run: Run }): ReactNode {
  const started = (
    <span>
      Started by {run.trigger}, <Ago time={run.started_at} />
    </span>
  );
  return (
    <Card title={title} aside={started} flush>
      <Table label={title} rows={run.phases} columns={COLUMNS} />
    </Card>
  );
}
