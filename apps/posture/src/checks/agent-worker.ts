import { analyseAgent, type Analysis } from '#agent-analysis';

export function analyse(json: string): Analysis {
  return analyseAgent(JSON.parse(json) as Parameters<typeof analyseAgent>[0]);
}
