import { CircleAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { Button } from '../ui/button';
import { Card, Page } from '../ui/page';
import { Empty } from '../ui/states';

export function NoSuchView(): ReactNode {
  return (
    <Page title="Not found">
      <Card>
        <Empty icon={SearchX} title="No view has this address">
          <Link to="/">Go to the overview</Link>
        </Empty>
      </Card>
    </Page>
  );
}

/** Most often the server was upgraded, and the script that this tab asks for is gone. */
export function BrokenView(): ReactNode {
  const error = useRouteError();
  return (
    <Page title="This view failed">
      <Card>
        <Empty icon={CircleAlert} title="Reloading usually helps, as after an upgrade">
          <p className="mono">{error instanceof Error && error.message}</p>
          <Button onClick={() => location.reload()}>Reload</Button>
        </Empty>
      </Card>
    </Page>
  );
}
