import type { ReactNode } from 'react';
import { words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Bullets } from '../../ui/text';

export function ChecksNotRun({
  checks,
}: {
  checks: { check: string; reason: string }[];
}): ReactNode {
  if (checks.length === 0) return null;
  return (
    <Card title="Not checked">
      <Bullets items={checks.map(({ check, reason }) => `${words(check)}: ${reason}`)} />
    </Card>
  );
}
