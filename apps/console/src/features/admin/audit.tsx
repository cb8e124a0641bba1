import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import { ADMIN_TABS } from '../../navigation/navigation';
import { Page } from '../../ui/page';
import { AuditLog, useAuditFilters } from '../settings/audit-log';

export default function Audit(): ReactNode {
  const pages = usePages(
    'GET /api/admin/audit',
    { query: { ...useAuditFilters(), limit: 50 } },
    ({ entries }) => entries,
  );
  return (
    <Page title="Admin" tabs={ADMIN_TABS}>
      <AuditLog pages={pages} />
    </Page>
  );
}
