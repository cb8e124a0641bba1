import type { ReactNode } from 'react';
import { Page } from '../../ui/page';
import { EngageButton } from './engage-form';
import { EngagementList } from './engagement-list';

export default function Engagements(): ReactNode {
  return (
    <Page
      title="Red team"
      about="Real attacks on your own AI endpoints."
      actions={<EngageButton />}
    >
      <EngagementList />
    </Page>
  );
}
