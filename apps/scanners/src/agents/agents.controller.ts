import { Controller } from '@nestjs/common';
import type { Analysis } from '#agent-analysis';
import {
  type AgentScanInput,
  type AgentScanResult,
  invalidFields,
  type RequestOf,
  scanAgent,
  scanMcp,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { agentRisk } from '#scoring';
import { AgentScanner } from './agent-scanner.js';
import { connectTo } from './connect.js';
import { lookUpPackages } from './package-flaws.js';

function resultOf({ issues, tools, fingerprints, detectors, skipped }: Analysis): AgentScanResult {
  const provisional = skipped.some(({ leavesDoubt }) => leavesDoubt);
  const severities = issues.map(({ severity }) => severity);
  const { score, level } = agentRisk(severities, { provisional });
  return {
    risk_score: score,
    risk_level: level,
    provisional,
    issues,
    tools,
    fingerprints,
    detectors,
    checks_not_run: skipped.map(({ check, reason }) => ({ check, reason })),
  };
}

@Controller()
export class AgentsController {
  constructor(
    private readonly bus: Bus,
    private readonly scanner: AgentScanner,
  ) {}

  @Handles(scanAgent)
  async agent({ input }: { input: AgentScanInput }): Promise<AgentScanResult> {
    const analysis = await this.scanner.run('analyseAgent', {
      framework: input.agent_type,
      tools: input.tools,
      systemPrompt: input.system_prompt,
      approved: input.fingerprints,
    });
    return resultOf(analysis);
  }

  @Handles(scanMcp)
  async mcp({ caller, input }: RequestOf<typeof scanMcp>): Promise<AgentScanResult> {
    const config = await this.scanner.run('readConfig', input.mcp_config);
    if ('problem' in config) throw invalidFields([config.problem]);
    const live = input.connect
      ? await connectTo(this.bus, caller, config.servers)
      : { ...config, skipped: [] };
    const { advised, skipped } = await lookUpPackages(this.bus, caller, config.packages);
    const known = { approved: input.fingerprints, advised };
    const analysis = await this.scanner.run('analyseServers', live.servers, known);
    return resultOf({ ...analysis, skipped: [...live.skipped, ...analysis.skipped, ...skipped] });
  }
}
