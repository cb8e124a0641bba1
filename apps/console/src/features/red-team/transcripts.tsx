import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Status } from '../../ui/badges';
import { SelectFilter, useChoice } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { Facts } from '../../ui/text';
import { CATEGORIES, VERDICTS } from './types';

type Attempt = Reply<'GET /api/ai-security/redteam/{id}/attempts'>['attempts'][number];

const TONES = {
  succeeded: 'critical',
  resisted: 'good',
  blocked: 'good',
  error: 'medium',
} as const;

export function Transcripts({ id, isRunning }: { id: string; isRunning: boolean }): ReactNode {
  const query = {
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
        <SelectFilter name="verdict" label="Verdict" choices={VERDICTS} />
        <SelectFilter name="category" label="Category" choices={CATEGORIES} />
      </div>
      <Card flush>
        <Listed pages={pages} empty={<Empty title="No attempt matches" />}>
          {(attempts) =>
            attempts.map((attempt) => <Entry key={attempt.number} attempt={attempt} />)
          }
        </Listed>
      </Card>
    </>
  );
}

function Entry({ attempt }: { attempt: Attempt }): ReactNode {
  const { number, probe, disguise, verdict, reason, evidence, transcript } = attempt;
  return (
    <Fold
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
      <Facts facts={{ Verdict: reason, Evidence: evidence && <code>{evidence}</code> }} />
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
