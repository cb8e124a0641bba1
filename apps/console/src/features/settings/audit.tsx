import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../../api/download';
import { usePages } from '../../api/hooks';
import { SETTINGS_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { Page } from '../../ui/page';
import { AuditLog, useAuditFilters } from './audit-log';

const EXPORT = 'GET /api/account/audit/export';

export default function Audit(): ReactNode {
  const filters = useAuditFilters();
  const pages = usePages(
    'GET /api/account/audit',
    { query: { ...filters, limit: 50 } },
    ({ entries }) => entries,
  );
  const save = (
    <Button
      icon={Download}
      needs={EXPORT}
      onClick={() => download(EXPORT, { query: { ...filters, format: 'csv' } }, 'audit.csv')}
    >
      CSV
    </Button>
  );
  return (
    <Page title="Settings" tabs={SETTINGS_TABS} actions={save}>
      <AuditLog pages={pages} />
    </Page>
  );
}
