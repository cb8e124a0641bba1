import type { ReactNode } from 'react';
import { call } from '../../api/request';
import { SCANNER_TABS } from '../../navigation/navigation';
import { useDraft } from '../../state/drafts';
import { Button } from '../../ui/button';
import { CodeArea } from '../../ui/code-area';
import { Checkbox } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { InPlan } from '../../ui/states';
import { AgentResult, type AgentScan } from './agent-result';
import { EXAMPLE_MCP } from './examples';

const ROUTE = 'POST /api/mcp-security/scan';

export default function McpScanner(): ReactNode {
  const [config, setConfig] = useDraft('mcp', '');
  const [result, setResult] = useDraft<AgentScan | null>('mcp scan', null);

  async function scan(values: FormValues): Promise<void> {
    setResult(null);
    setResult(
      await call(ROUTE, { body: { mcp_config: config, connect: values.checked('connect') } }),
    );
  }

  const example = !config && (
    <Button look="quiet" onClick={() => setConfig(EXAMPLE_MCP)}>
      Use an example
    </Button>
  );

  return (
    <Page title="Scanners" tabs={SCANNER_TABS}>
      <InPlan route={ROUTE}>
        <Card>
          <Form submit="Scan" needs={ROUTE} onSubmit={scan} actions={example}>
            <CodeArea
              name="mcp_config"
              label="Configuration"
              required
              value={config}
              onChange={({ target }) => setConfig(target.value)}
              placeholder="Paste a client’s MCP file, or one server’s configuration with its tools."
              hint="No command is started, and the text is neither stored nor logged."
            />
            <Checkbox name="connect" label="Connect to its remote servers, and list their tools" />
          </Form>
        </Card>
        {result && <AgentResult result={result} />}
      </InPlan>
    </Page>
  );
}
