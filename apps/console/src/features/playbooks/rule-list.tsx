import type { ReactNode } from 'react';
import { Badge } from '../../ui/badges';
import { words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { Notice } from '../../ui/states';
import { CodeBlock, Facts, WebLink } from '../../ui/text';
import type { SavedPlaybook } from './types';

type Detections = SavedPlaybook['playbook']['detections'];

export const FORMAT_NAMES = { sigma: 'Sigma', kql: 'KQL', spl: 'SPL', yara: 'YARA' };

/** With `open`, the first rule of each format starts unfolded. */
export function RuleList({ rules, missing, open }: Detections & { open?: boolean }): ReactNode {
  return (
    <>
      {rules.map((rule) => (
        <Fold
          key={`${rule.format} ${rule.id}`}
          open={open && rule === rules.find(({ format }) => format === rule.format)}
          head={
            <>
              <Badge tone="accent">{FORMAT_NAMES[rule.format]}</Badge>
              <span className="grow">{rule.title}</span>
              <Badge>{words(rule.basis)}</Badge>
            </>
          }
        >
          <CodeBlock text={rule.text} what={`${FORMAT_NAMES[rule.format]} rule`} />
          <Facts
            facts={{
              'Log source': rule.log_source,
              'False alarms': rule.false_alarms.join(' '),
              Credit: rule.credit && (
                <WebLink url={rule.credit.url}>
                  {rule.credit.author}, {rule.credit.licence}
                </WebLink>
              ),
            }}
          />
        </Fold>
      ))}
      {missing.map(({ format, why }) => (
        <Notice key={format}>
          <strong>No {FORMAT_NAMES[format]} rule.</strong> {why}
        </Notice>
      ))}
    </>
  );
}
