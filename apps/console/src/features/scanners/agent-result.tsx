import type { ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Badge, LevelBadge, Provisional, Tags } from '../../ui/badges';
import { Stat, Stats } from '../../ui/figures';
import { words } from '../../ui/format';
import { Card, Fold, Split } from '../../ui/page';
import { Empty } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Facts } from '../../ui/text';
import { ChecksNotRun } from './checks-not-run';

export type AgentScan = Reply<'POST /api/ai-security/agents/scan'>;

/** Without one of these, a low score says little about the tools. */
const TOOL_CHECKS = ['tools', 'poisoning', 'capabilities'];

const TOOLS: Column<AgentScan['tools'][number]>[] = [
  {
    head: 'Tool',
    kind: 'main',
    cell: ({ name, server, capabilities }) => (
      <Lines sub={capabilities.map(words).join(', ') || 'Nothing recognised'}>
        {server ? `${server}: ${name}` : name}
      </Lines>
    ),
  },
];

export function AgentResult({ result }: { result: AgentScan }): ReactNode {
  const { risk_score, risk_level, provisional, issues, tools, checks_not_run } = result;
  const notRun = new Set(checks_not_run.map(({ check }) => check));
  return (
    <>
      <Stats>
        <Stat label="Risk score" note="Of 100. High is bad">
          {risk_score}
          <LevelBadge level={risk_level} />
          <Provisional when={provisional} />
          {TOOL_CHECKS.some((check) => notRun.has(check)) && (
            <Badge tone="medium">Tools not fully checked</Badge>
          )}
        </Stat>
        <Stat label="Issues">{issues.length}</Stat>
        <Stat label="Tools">
          {tools.length === 0 && notRun.has('tools') ? 'Unknown' : tools.length}
        </Stat>
      </Stats>
      <Split
        side={
          <>
            {tools.length > 0 && (
              <Card title="What the tools can do" flush>
                <Table label="What the tools can do" rows={tools} columns={TOOLS} />
              </Card>
            )}
            <ChecksNotRun checks={checks_not_run} />
          </>
        }
      >
        <Card title="Issues" flush>
          {issues.length === 0 && <Empty title="The checks that ran found nothing" />}
          {issues.map((issue, index) => (
            <Issue key={index} issue={issue} open={index < 3} />
          ))}
        </Card>
      </Split>
    </>
  );
}

function Issue({ issue, open }: { issue: AgentScan['issues'][number]; open: boolean }): ReactNode {
  const owasp = [...issue.owasp_llm, ...issue.owasp_agentic, ...issue.owasp_mcp];
  return (
    <Fold
      open={open}
      head={
        <>
          <LevelBadge level={issue.severity} />
          <span className="grow">{issue.title}</span>
        </>
      }
    >
      <Facts
        facts={{
          Server: issue.server,
          Tools: issue.tools?.join(', ') ?? issue.tool,
          Evidence: issue.evidence,
          Fix: issue.remediation,
          OWASP: owasp.length > 0 && <Tags values={owasp} />,
        }}
      />
    </Fold>
  );
}
