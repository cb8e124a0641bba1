import type { ReactNode } from 'react';
import { call } from '../../api/request';
import type { Body } from '../../api/types';
import { SCANNER_TABS } from '../../navigation/navigation';
import { useDraft } from '../../state/drafts';
import { Button } from '../../ui/button';
import { SelectField, TextArea } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { InPlan } from '../../ui/states';
import { AgentResult, type AgentScan } from './agent-result';
import { EXAMPLE_AGENT } from './examples';
import { pastedAgent } from './pasted-agent';

const ROUTE = 'POST /api/ai-security/agents/scan';

type Agent = Body<typeof ROUTE>;

const FRAMEWORKS: Record<Agent['agent_type'], string> = {
  langchain: 'LangChain',
  openai_assistants: 'OpenAI Assistants',
  autogen: 'AutoGen',
  crewai: 'CrewAI',
  mcp: 'MCP',
};

export default function AgentScanner(): ReactNode {
  const [draft, setDraft] = useDraft('agent', { tools: '', prompt: '' });
  const [type, setType] = useDraft<Agent['agent_type']>('agent type', 'langchain');
  const [result, setResult] = useDraft<AgentScan | null>('agent scan', null);

  async function scan(values: FormValues): Promise<void> {
    setResult(null);
    setResult(await call(ROUTE, { body: { agent_type: type, ...pastedAgent(values) } }));
  }

  const example = !draft.tools && !draft.prompt && (
    <Button look="quiet" onClick={() => setDraft(EXAMPLE_AGENT)}>
      Use an example
    </Button>
  );

  return (
    <Page title="Scanners" tabs={SCANNER_TABS}>
      <InPlan route={ROUTE}>
        <Card>
          <Form submit="Scan" needs={ROUTE} onSubmit={scan} actions={example}>
            <div className="row">
              <SelectField
                name="agent_type"
                label="Framework"
                choices={FRAMEWORKS}
                value={type}
                onChange={({ target }) => setType(target.value as Agent['agent_type'])}
              />
            </div>
            <div className="halves">
              <TextArea
                name="tools"
                label="Tools"
                code
                rows={8}
                required
                value={draft.tools}
                onChange={({ target }) => setDraft({ ...draft, tools: target.value })}
                hint="One name to a line, a JSON list with descriptions and schemas, or a whole agent with its instructions and tools."
              />
              <TextArea
                name="system_prompt"
                label="System prompt"
                code
                rows={8}
                value={draft.prompt}
                onChange={({ target }) => setDraft({ ...draft, prompt: target.value })}
                hint="Optional. It is neither stored nor logged."
              />
            </div>
          </Form>
        </Card>
        {result && <AgentResult result={result} />}
      </InPlan>
    </Page>
  );
}
