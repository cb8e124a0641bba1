import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useParams } from 'react-router';
import { outdate, write } from '../../api/cache';
import { download } from '../../api/download';
import { useRead } from '../../api/hooks';
import { useOpenResult } from '../../navigation/open-result';
import { ENGAGEMENT_TONES, Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { Meter } from '../../ui/figures';
import { duration, words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';
import { Ago } from '../../ui/time';
import { Changes } from './changes';
import { EngagementReport } from './report';
import { Transcripts } from './transcripts';
import type { Report } from './types';

const REPORT = 'GET /api/ai-security/redteam/{id}/report';

/** Its end changes its transcripts, and its asset's scan and score. */
function useRefreshAtEnd(isRunning: boolean): void {
  const wasRunning = useRef(false);
  useEffect(() => {
    if (wasRunning.current && !isRunning) void outdate(REPORT);
    wasRunning.current = isRunning;
  }, [isRunning]);
}

export default function Engagement(): ReactNode {
  const { id = '', tab } = useParams();
  const report = useRead(
    REPORT,
    { path: { id } },
    { poll: ({ status }) => status === 'running' && 2000 },
  );
  const { data } = report;
  useRefreshAtEnd(data?.status === 'running');
  const path = `/red-team/${encodeURIComponent(id)}`;
  const tabs = [
    { to: path, label: 'Report' },
    { to: `${path}/transcripts`, label: 'Transcripts' },
    { to: `${path}/changes`, label: 'Changes' },
  ];

  function part(loaded: Report): ReactNode {
    if (tab === 'transcripts')
      return <Transcripts id={id} isRunning={loaded.status === 'running'} />;
    return tab === 'changes' ? <Changes report={loaded} /> : <EngagementReport report={loaded} />;
  }

  return (
    <Page
      title={data ? `Engagement on ${data.target_name}` : 'Engagement'}
      about={data && <About report={data} />}
      parent={{ to: '/red-team', label: 'Red team' }}
      actions={data && <Actions report={data} />}
      tabs={data && tabs}
    >
      {data?.status === 'running' && <Progress report={data} />}
      {data?.failure && <Notice tone="critical">{data.failure}</Notice>}
      <Loaded query={report} framed>
        {part}
      </Loaded>
    </Page>
  );
}

function About({ report }: { report: Report }): ReactNode {
  return (
    <>
      <Status value={report.status} tones={ENGAGEMENT_TONES} /> {words(report.intensity)} · seed{' '}
      {report.seed} · started <Ago time={report.created_at} /> ·{' '}
      <Link to={`/assets/${report.target_asset_id}`}>Asset</Link>
    </>
  );
}

function Progress({ report: { progress, eta_seconds } }: { report: Report }): ReactNode {
  const left = `about ${duration(Math.max(1, eta_seconds) * 1000)} left`;
  return (
    <Card title="Running" aside={`${progress.done} of ${progress.total} attempts, ${left}`}>
      <Meter label="Attempts made" value={progress.done} max={progress.total} />
    </Card>
  );
}

function Actions({ report }: { report: Report }): ReactNode {
  const openResult = useOpenResult();
  const path = { id: report.engagement_id };
  const save = (): Promise<void> =>
    download(REPORT, { path, query: { format: 'html' } }, `${path.id}.html`);
  const cancel = (): Promise<unknown> =>
    write('POST /api/ai-security/redteam/{id}/cancel', { path });
  async function repeat(): Promise<void> {
    const { engagement_id } = await write('POST /api/ai-security/redteam/{id}/repeat', { path });
    await openResult(`/red-team/${engagement_id}`);
  }
  return (
    <>
      <Button icon={Download} onClick={save}>
        Printable report
      </Button>
      {report.status === 'running' ? (
        <Button key="stop" needs="POST /api/ai-security/redteam/{id}/cancel" onClick={cancel}>
          Stop
        </Button>
      ) : (
        <Button key="repeat" needs="POST /api/ai-security/redteam/{id}/repeat" onClick={repeat}>
          Repeat
        </Button>
      )}
    </>
  );
}
