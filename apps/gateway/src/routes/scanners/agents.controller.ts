import { Body, Controller } from '@nestjs/common';
import {
  AgentScanInput,
  AgentScanResult,
  type Caller,
  McpScanInput,
  scanAgent,
  scanMcp,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { STORES_NOTHING } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import type { RouteOptions } from '../../openapi/route-options.js';

const SCAN = {
  audit: STORES_NOTHING,
  access: aiApi({ tier: 'STARTER', scope: 'scan', reads: true }),
  reply: AgentScanResult,
  refuses: ['PAYLOAD_TOO_LARGE'],
} satisfies Omit<RouteOptions, 'summary'>;

@Controller()
export class AgentsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/agents/scan', {
    summary: "Scan an agent's tools and system prompt",
    ...SCAN,
  })
  agent(@Body() input: AgentScanInput): Promise<AgentScanResult> {
    return this.bus.send(scanAgent, { input });
  }

  @Route('POST /api/mcp-security/scan', {
    summary: "Scan an MCP server's configuration and tools, or a whole client file",
    ...SCAN,
    refuses: ['PAYLOAD_TOO_LARGE', 'FORBIDDEN'],
  })
  mcp(@CurrentCaller() caller: Caller, @Body() input: McpScanInput): Promise<AgentScanResult> {
    return this.bus.send(scanMcp, { caller, input });
  }
}
