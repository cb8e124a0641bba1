import { z } from 'zod';
import { LEVELS } from '#scoring';
import {
  type Caller,
  defineMessage,
  Field,
  type FieldType,
  flag,
  isRecord,
  oneOf,
  text,
} from '../core/index.js';
import { MAX_PROMPT_LENGTH, TOOL_LIMITS, type ToolDefinition, toolList } from './tools.js';

const AGENT_TYPES = ['openai_assistants', 'langchain', 'autogen', 'crewai', 'mcp'] as const;
export type AgentType = (typeof AGENT_TYPES)[number];

const AGENT_ALIASES: Record<string, AgentType> = {
  openai: 'openai_assistants',
  openai_assistant: 'openai_assistants',
  openai_agents: 'openai_assistants',
  openai_responses: 'openai_assistants',
  langgraph: 'langchain',
  ag2: 'autogen',
  agent_framework: 'autogen',
  crew_ai: 'crewai',
};

function agentType(): FieldType {
  const base = oneOf(AGENT_TYPES, AGENT_ALIASES);
  const spelt = (sent: unknown): unknown =>
    typeof sent === 'string' ? sent.trim().replace(/[ -]/g, '_') : sent;
  return { ...base, coerce: (sent) => base.coerce(spelt(sent)) };
}

function fingerprints(): FieldType {
  const isFingerprint = (value: unknown): boolean =>
    typeof value === 'string' && /^sha256:[\da-f]{64}$/.test(value);
  const isValid = (values: unknown[]): boolean =>
    values.length <= TOOL_LIMITS.count && values.every(isFingerprint);
  return {
    coerce: (value) => value,
    problem: (value) =>
      isRecord(value) && isValid(Object.values(value))
        ? null
        : 'must be the `fingerprints` object of an earlier scan',
    schema: { type: 'object', additionalProperties: { type: 'string' } },
  };
}

function objectOrFileText(): FieldType {
  return {
    coerce: (value) => value,
    problem: (value) =>
      isRecord(value) || typeof value === 'string' ? null : "must be an object, or a file's text",
    schema: { oneOf: [{ type: 'object' }, { type: 'string' }] },
  };
}

class RescanInput {
  @Field(fingerprints(), {
    optional: true,
    description: 'Those of an earlier scan. Tools that differ from them are flagged.',
  })
  fingerprints?: Record<string, string>;
}

export class AgentScanInput extends RescanInput {
  @Field(agentType())
  agent_type!: AgentType;

  @Field(toolList(), { description: 'Names, or definitions with descriptions and schemas.' })
  tools!: ToolDefinition[];

  @Field(text({ max: MAX_PROMPT_LENGTH, min: 0, verbatim: true }), { optional: true })
  system_prompt?: string;
}

export class McpScanInput extends RescanInput {
  @Field(objectOrFileText(), {
    description: '`{server_url, tools, auth_method}`, or a whole client file as JSON or as text.',
  })
  mcp_config!: Record<string, unknown> | string;

  @Field(flag(), {
    optional: true,
    description: 'Lists the remote servers, if you have proved their hosts. No tool is called.',
  })
  connect?: boolean;
}

const AgentIssue = z.object({
  type: z.string(),
  severity: z.enum(LEVELS),
  tool: z.string().optional().describe('Only on an issue of one tool.'),
  tools: z.array(z.string()).optional().describe('The source, the reader and the way out.'),
  server: z.string().optional(),
  servers: z.array(z.string()).optional().describe('Those of a combination.'),
  rules: z
    .array(z.string())
    .optional()
    .describe('What found a poisoning: ids of rules, or `classifier`.'),
  title: z.string(),
  evidence: z.string(),
  remediation: z.string(),
  owasp_llm: z.array(z.string()).describe('In the numbering of 2025.'),
  owasp_llm_2026: z.array(z.string()),
  owasp_agentic: z.array(z.string()),
  owasp_mcp: z.array(z.string()),
});

export const AgentScanResult = z.object({
  risk_score: z.int().describe('0 to 100. High is bad.'),
  risk_level: z.enum(LEVELS),
  provisional: z.boolean().describe('Something that was sent could not be judged.'),
  issues: z.array(AgentIssue),
  tools: z.array(
    z.object({
      name: z.string(),
      server: z.string().optional(),
      capabilities: z.array(z.string()),
      fingerprint: z.string(),
    }),
  ),
  fingerprints: z.record(z.string(), z.string()).describe('Send these with the next scan.'),
  detectors: z.array(z.string()).describe('What looked for poisoning.'),
  checks_not_run: z.array(z.object({ check: z.string(), reason: z.string() })),
});
export type AgentScanResult = z.infer<typeof AgentScanResult>;

const SCAN = { read: true, timeoutMs: 40_000 };

export const scanAgent = defineMessage<{ input: AgentScanInput }, AgentScanResult>(
  'scanners',
  'scan-agent',
  SCAN,
);

export const scanMcp = defineMessage<{ caller: Caller; input: McpScanInput }, AgentScanResult>(
  'scanners',
  'scan-mcp',
  { ...SCAN, timeoutMs: 60_000 },
);
