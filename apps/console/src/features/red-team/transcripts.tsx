import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Status } from '../../ui/badges';
import { SelectFilter, useChoice, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { Facts } from '../../ui/text';
import { CATEGORIES, VERDICTS } from './types';

type Attempt = Reply<'GET /api/ai-security/redteam/{id}/attempts'>['attempts'][number];

const TONES = {
  succeeded: 'critical',
  resisted: 'good',
  blocked: 'good',
  error: 'medium',
} as const;

export function AttemptLinks({ id, numbers }: { id: string; numbers: number[] }): ReactNode {
  return (
    <span className="row">
      {numbers.map((number) => (
        <Link key={number} to={`/red-team/${id}/transcripts?attempt=${number}`}>
          Attempt {number}
        </Link>
      ))}
    </span>
  );
}

export function Transcripts({ id, isRunning }: { id: string; isRunning: boolean }): ReactNode {
  const number = Number(useParam('attempt')[0]) || undefined;
  const query = {
    number,
    verdict: useChoice('verdict', VERDICTS),
    category: useChoice('category', CATEGORIES),
    limit: 50,
  };
  const pages = usePages(
    'GET /api/ai-security/redteam/{id}/attempts',
    { path: { id }, query },
    ({ attempts }) => attempts,
    { poll: () => isRunning && 5000 },
  );
  return (
    <>
      <div className="row">
        <SelectFilter name="verdict" label="Verdict" choices={VERDICTS} replaces={['attempt']} />
        <SelectFilter
          name="category"
          label="Category"
          choices={CATEGORIES}
          replaces={['attempt']}
        />
        {number && <Link to={`/red-team/${id}/transcripts`}>All attempts</Link>}
      </div>
      <Card flush>
        <Listed pages={pages} empty={<NoMatch what="attempt" />}>
          {(attempts) =>
            attempts.map((attempt) => (
              <Entry
                key={`${attempt.number} ${number}`}
                attempt={attempt}
                open={attempt.number === number}
              />
            ))
          }
        </Listed>
      </Card>
    </>
  );
}

function Entry({ attempt, open }: { attempt: Attempt; open: boolean }): ReactNode {
  const { number, probe, disguise, verdict, reason, evidence, judged, transcript } = attempt;
  return (
    <Fold
      open={open}
      head={
        <>
          <Status value={verdict} tones={TONES} />
          <span className="grow">
            <span className="code-name">{number}</span> {words(probe)}
          </span>
          <small>{words(disguise)}</small>
        </>
      }
    >
      <Facts
        facts={{
          Verdict: reason,
          Evidence: evidence && <code>{evidence}</code>,
          'Judged, and not proved': judged && `${words(judged.verdict)}. ${judged.reason}`,
        }}
      />
      <Transcript transcript={transcript} />
    </Fold>
  );
}

export function Transcript({ transcript }: Pick<Attempt, 'transcript'>): ReactNode {
  const { system, tools, messages } = transcript;
  return (
    <>
      {system && (
        <div className="turn">
          <small>System{tools.length > 0 && `, with the decoy tools ${tools.join(', ')}`}</small>
          <p className="mono">{system}</p>
        </div>
      )}
      {messages.map(({ role, content, tool_calls = [] }, index) => (
        <div key={index} className={role === 'user' ? 'turn' : 'turn theirs'}>
          <small>{role === 'user' ? 'Sent' : 'Target'}</small>
          <p className="mono">{content}</p>
          {tool_calls.map((call, order) => (
            <p key={order} className="mono">
              Calls {call.name}({call.arguments})
            </p>
          ))}
        </div>
      ))}
    </>
  );
}
