import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { ADMIN_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { Page } from '../../ui/page';
import { toast } from '../../ui/toasts';
import { PipelineRuns } from '../reports/pipeline';

async function run(): Promise<void> {
  const { already_running } = await write('POST /api/orchestrator/god-mode/run', { body: {} });
  toast(already_running ? 'It is running already.' : 'The run has started.');
}

export default function Pipeline(): ReactNode {
  return (
    <Page
      title="Admin"
      tabs={ADMIN_TABS}
      actions={
        <Button look="primary" onClick={run}>
          Run now
        </Button>
      }
    >
      <PipelineRuns />
    </Page>
  );
}
