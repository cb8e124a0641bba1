import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Status } from '../../ui/badges';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page, Split } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { CveLinks, Facts } from '../../ui/text';
import { Ago } from '../../ui/time';
import { SUPPORT_TONES } from './ask-button';

const SET_STATUS = 'PATCH /api/support/requests/{id}';
const ADD_MESSAGE = 'POST /api/support/requests/{id}/messages';

type Thread = Reply<'GET /api/support/requests/{id}'>;

export default function ThreadPage(): ReactNode {
  const { id = '' } = useParams();
  const path = { id };
  const thread = useRead(
    'GET /api/support/requests/{id}',
    { path },
    { poll: ({ status }) => status === 'open' && 60_000 },
  );
  const isClosed = thread.data?.status === 'closed';
  const toggle = thread.data && (
    <Button
      needs={SET_STATUS}
      onClick={() => write(SET_STATUS, { path, body: { status: isClosed ? 'open' : 'closed' } })}
    >
      {isClosed ? 'Reopen' : 'Close request'}
    </Button>
  );
  return (
    <Page
      title={thread.data?.subject ?? 'Request'}
      parent={{ to: '/support', label: 'Support' }}
      actions={toggle}
    >
      <Loaded query={thread} framed>
        {(data) => (
          <Split side={<About thread={data} />}>
            <Messages thread={data} />
          </Split>
        )}
      </Loaded>
    </Page>
  );
}

function About({
  thread: { status, threat_id, indicator, created_at },
}: {
  thread: Thread;
}): ReactNode {
  return (
    <Card title="About">
      <Facts
        facts={{
          Status: <Status value={status} tones={SUPPORT_TONES} />,
          Threat: threat_id?.startsWith('CVE-') ? <CveLinks ids={[threat_id]} /> : threat_id,
          Indicator: indicator && <code>{indicator}</code>,
          Opened: <Ago time={created_at} />,
        }}
      />
    </Card>
  );
}

function Messages({ thread: { id, messages } }: { thread: Thread }): ReactNode {
  const reply = (values: FormValues): Promise<unknown> =>
    write(ADD_MESSAGE, { path: { id }, body: { message: values.text('message') } });
  return (
    <Card>
      {messages.map(({ from, author, message, sent_at }, index) => (
        <div key={index} className={from === 'operator' ? 'turn theirs' : 'turn'}>
          <small>
            {from === 'operator' ? 'Analyst' : (author ?? 'Your account')} · <Ago time={sent_at} />
          </small>
          <p>{message}</p>
        </div>
      ))}
      <Form submit="Send" needs={ADD_MESSAGE} onSubmit={reply} onDone={(form) => form.reset()}>
        <TextArea name="message" label="Reply" required />
      </Form>
    </Card>
  );
}
