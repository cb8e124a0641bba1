import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks';
import { DialogButton } from '../../ui/dialog';
import { day, words } from '../../ui/format';
import { Empty, Listed } from '../../ui/states';
import { Lines } from '../../ui/table';
import type { ControlProps } from './types';

export function HistoryButton(props: ControlProps): ReactNode {
  return (
    <DialogButton title={`Answers to ${props.control.id}`} dialog={() => <History {...props} />}>
      History
    </DialogButton>
  );
}

function History({ id, control }: ControlProps): ReactNode {
  const pages = usePages(
    'GET /api/ai-security/governance/assessments/{id}/history',
    { path: { id }, query: { control_id: control.id } },
    ({ answers }) => answers,
  );
  return (
    <Listed pages={pages} empty={<Empty title="It has not been answered" />}>
      {(answers) =>
        answers.map(({ status, notes, evidence_links, answered_at, answered_by_name }, index) => (
          <div key={index}>
            <Lines sub={`${answered_by_name}, ${day(answered_at)}`}>
              <strong>{words(status)}</strong>
            </Lines>
            <p className="prose">{[notes, ...evidence_links].join('\n')}</p>
          </div>
        ))
      }
    </Listed>
  );
}
