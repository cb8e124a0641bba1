import { type ReactNode, useEffect, useRef } from 'react';
import { CHOICES } from '../../../generated/choices';
import { refreshView, write } from '../../api/cache';
import { usePages, useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { SelectFilter, useChoice } from '../../ui/filters';
import { count } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Empty, Listed, Loaded } from '../../ui/states';
import { CodeBlock } from '../../ui/text';
import { Ago } from '../../ui/time';
import { toast } from '../../ui/toasts';
import { Attempts } from './attempts';

const LIST = 'GET /api/v1/intel/webhooks/{id}/deliveries';
const REPLAY_ONE = 'POST /api/v1/intel/webhooks/{id}/deliveries/{delivery_id}/replay';
const REPLAY_ALL = 'POST /api/v1/intel/webhooks/{id}/replay';

type Delivery = Reply<typeof LIST>['data']['items'][number];

const STATUSES = CHOICES['GET /api/v1/intel/webhooks/{id}/deliveries?status'];

const TONES = { pending: 'accent', delivered: 'good', failed: 'critical' } as const;

/** One that waits hours for its next attempt is not worth asking about. */
function isImminent({ status, next_attempt_at: next }: Delivery): boolean {
  return status === 'pending' && (!next || new Date(next).getTime() < Date.now() + 60_000);
}

/** An attempt also changes the webhook's status, and the list of attempts. */
function useRefreshAfterAttempts(deliveries: Delivery[] | undefined): void {
  const total = deliveries?.reduce((sum, { total_attempts }) => sum + total_attempts, 0);
  const seen = useRef(total);
  useEffect(() => {
    if (total !== undefined && total > (seen.current ?? total)) void refreshView();
    seen.current = total;
  }, [total]);
}

export function Deliveries({ id }: { id: string }): ReactNode {
  const query = { status: useChoice('status', STATUSES), limit: 50 };
  const pages = usePages(LIST, { path: { id }, query }, ({ data }) => data.items, {
    poll: (all) => all.some(isImminent) && 3000,
  });
  useRefreshAfterAttempts(pages.data);
  async function replayAll(): Promise<void> {
    const { replayed } = (await write(REPLAY_ALL, { path: { id }, body: {} })).data;
    toast(
      replayed > 0
        ? `${count(replayed, 'delivery is', 'deliveries are')} sent again.`
        : 'No delivery has failed. Tests are not replayed.',
    );
  }
  const aside = (
    <>
      <SelectFilter name="status" label="Status" choices={STATUSES} />
      <ConfirmButton
        needs={REPLAY_ALL}
        title="Replay all that did not arrive?"
        consequence="Every delivery that failed, was cancelled or waits for another attempt is sent now, under its own id."
        onConfirm={replayAll}
      >
        Replay failed
      </ConfirmButton>
    </>
  );
  return (
    <Card title="Deliveries" aside={aside} flush>
      <Listed pages={pages} empty={<Empty title="No delivery to show" />}>
        {(deliveries) =>
          deliveries.map((delivery) => (
            <Fold key={delivery.id} head={<Heading delivery={delivery} />}>
              <Details id={id} delivery={delivery} />
            </Fold>
          ))
        }
      </Listed>
    </Card>
  );
}

function Heading({ delivery }: { delivery: Delivery }): ReactNode {
  return (
    <>
      <Status value={delivery.status} tones={TONES} />
      <span className="grow">{delivery.summary}</span>
      <small>
        {count(delivery.total_attempts, 'attempt')} · <Ago time={delivery.created_at} />
      </small>
    </>
  );
}

function Details({ id, delivery }: { id: string; delivery: Delivery }): ReactNode {
  const path = { id, delivery_id: delivery.id };
  const whole = useRead('GET /api/v1/intel/webhooks/{id}/deliveries/{delivery_id}', { path });
  return (
    <>
      <Loaded query={whole}>
        {({ data }) => <CodeBlock text={JSON.stringify(data.event, null, 2)} what="event" />}
      </Loaded>
      <Card flush>
        <Attempts id={id} deliveryId={delivery.id} />
      </Card>
      <div className="row">
        <Button needs={REPLAY_ONE} onClick={() => write(REPLAY_ONE, { path })}>
          Replay
        </Button>
        {delivery.next_attempt_at && (
          <small>
            Next attempt <Ago time={delivery.next_attempt_at} />
          </small>
        )}
      </div>
    </>
  );
}
