import type { ReactNode } from 'react';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { SCANNER_TABS } from '../../navigation/navigation';
import { Badge, LevelBadge } from '../../ui/badges';
import { SelectFilter, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Fold, Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { CodeBlock } from '../../ui/text';

type Rule = Reply<'GET /api/vibe-code/patterns'>['patterns'][number];

export default function CodeRules(): ReactNode {
  const rules = useRead('GET /api/vibe-code/patterns');
  const [category] = useParam('category');
  return (
    <Page title="Scanners" tabs={SCANNER_TABS}>
      <div className="row">
        <SelectFilter name="category" label="Category" choices={rules.data?.categories ?? []} />
      </div>
      <Card flush>
        <Loaded query={rules}>
          {({ patterns }) =>
            patterns
              .filter((rule) => !category || rule.category === category)
              .map((rule) => <RuleEntry key={rule.rule_id} rule={rule} />)
          }
        </Loaded>
      </Card>
    </Page>
  );
}

function RuleEntry({ rule }: { rule: Rule }): ReactNode {
  return (
    <Fold
      head={
        <>
          <LevelBadge level={rule.severity} />
          <span className="grow">{rule.title}</span>
          <Badge>{words(rule.category)}</Badge>
          <small className="date">{rule.cwe}</small>
        </>
      }
    >
      <p>
        <code>{rule.rule_id}</code> {rule.remediation}
      </p>
      <div className="halves">
        {(['unsafe', 'safe'] as const).map((kind) => (
          <div key={kind} className="stack tight">
            <small>{words(kind)}</small>
            <CodeBlock text={rule.example[kind]} what={`${kind} example`} />
          </div>
        ))}
      </div>
    </Fold>
  );
}
