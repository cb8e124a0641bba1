import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { usePages, useRead } from '../../api/hooks';
import { ADMIN_TABS } from '../../navigation/navigation';
import { Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { SelectFilter, useChoice } from '../../ui/filters';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Fold, Page } from '../../ui/page';
import { Listed, Loaded, NoMatch } from '../../ui/states';
import { Facts } from '../../ui/text';
import { Ago } from '../../ui/time';
import { SUPPORT_TONES } from '../support/ask-button';

const STATUSES = CHOICES['GET /api/admin/support/requests?status'];

function Thread({ id }: { id: string }): ReactNode {
  const path = { id };
  const answer = (values: FormValues): Promise<unknown> =>
    write('POST /api/admin/support/requests/{id}/messages', {
      path,
      body: { message: values.text('message') },
    });
  const toggle = (isClosed: boolean): ReactNode => (
    <Button
      onClick={() =>
        write('PATCH /api/admin/support/requests/{id}', {
          path,
          body: { status: isClosed ? 'open' : 'closed' },
        })
      }
    >
      {isClosed ? 'Reopen' : 'Close request'}
    </Button>
  );
  return (
    <Loaded query={useRead('GET /api/admin/support/requests/{id}', { path })}>
      {({ account_id, threat_id, indicator, status, messages }) => (
        <>
          <Facts facts={{ Account: account_id, Threat: threat_id, Indicator: indicator }} />
          {messages.map(({ from, author, message, sent_at }, index) => (
            <div key={index} className={from === 'operator' ? 'turn' : 'turn theirs'}>
              <small>
                {from === 'operator' ? 'You' : (author ?? 'The account')} · <Ago time={sent_at} />
              </small>
              <p>{message}</p>
            </div>
          ))}
          <Form
            submit="Send"
            onSubmit={answer}
            onDone={(form) => form.reset()}
            actions={toggle(status === 'closed')}
          >
            <TextArea name="message" label="Answer" required />
          </Form>
        </>
      )}
    </Loaded>
  );
}

export default function Support(): ReactNode {
  const pages = usePages(
    'GET /api/admin/support/requests',
    { query: { status: useChoice('status', STATUSES), limit: 50 } },
    ({ requests }) => requests,
  );
  return (
    <Page title="Admin" tabs={ADMIN_TABS}>
      <div className="row">
        <SelectFilter name="status" label="Status" choices={STATUSES} />
      </div>
      <Card flush>
        <Listed pages={pages} empty={<NoMatch what="request" />}>
          {(requests) =>
            requests.map(({ id, subject, status, updated_at }) => (
              <Fold
                key={id}
                head={
                  <>
                    <Status value={status} tones={SUPPORT_TONES} />
                    <span className="grow">{subject}</span>
                    <Ago time={updated_at} />
                  </>
                }
              >
                <Thread id={id} />
              </Fold>
            ))
          }
        </Listed>
      </Card>
    </Page>
  );
}
