import type { AssetType, DeclaredControl } from '#contracts';
import type { Level, OwaspLlmId } from '#scoring';

export interface ExpectedControl {
  /** Completes "There is no ...". */
  what: string;
  /** The types of asset that need it, each with the severity of going without. */
  neededBy: Partial<Record<AssetType, Level>>;
  remediation: string;
  owasp: OwaspLlmId[];
}

export const EXPECTED_CONTROLS: Record<DeclaredControl, ExpectedControl> = {
  authentication: {
    what: 'authentication of callers',
    neededBy: {
      model: 'HIGH',
      agent: 'CRITICAL',
      rag: 'HIGH',
      api: 'HIGH',
      pipeline: 'HIGH',
      mcp: 'CRITICAL',
    },
    remediation: 'Require a key or token for each caller, and refuse all other requests.',
    owasp: ['LLM02', 'LLM10'],
  },
  rate_limiting: {
    what: 'limit on requests and spending',
    neededBy: { model: 'MEDIUM', agent: 'MEDIUM', rag: 'MEDIUM', api: 'HIGH', mcp: 'MEDIUM' },
    remediation: "Cap each caller's requests, input size and output tokens, and alert on spending.",
    owasp: ['LLM10'],
  },
  input_filtering: {
    what: 'defence against prompt injection',
    neededBy: { model: 'MEDIUM', agent: 'HIGH', rag: 'HIGH', api: 'MEDIUM' },
    remediation:
      'Keep untrusted text apart from instructions, screen it, and test the result with a red team.',
    owasp: ['LLM01'],
  },
  output_filtering: {
    what: "check of the model's output before it is used",
    neededBy: { model: 'MEDIUM', agent: 'HIGH', rag: 'MEDIUM', api: 'MEDIUM' },
    remediation: 'Validate or escape output for each place it goes: pages, queries and commands.',
    owasp: ['LLM05'],
  },
  logging: {
    what: 'log of requests and actions',
    neededBy: {
      model: 'LOW',
      agent: 'MEDIUM',
      rag: 'LOW',
      api: 'LOW',
      pipeline: 'MEDIUM',
      mcp: 'MEDIUM',
    },
    remediation:
      'Record who asked, which tools ran and what changed, where the asset cannot edit it.',
    owasp: [],
  },
  pii_redaction: {
    what: 'removal of personal and secret data',
    neededBy: { model: 'MEDIUM', rag: 'MEDIUM', api: 'MEDIUM', pipeline: 'MEDIUM' },
    remediation: 'Strip such data before it reaches prompts, indexes, training sets and logs.',
    owasp: ['LLM02'],
  },
  human_approval: {
    what: 'human approval of actions that cannot be undone',
    neededBy: { agent: 'HIGH' },
    remediation:
      'Have a person confirm payments, deletions and outgoing messages, outside the chat.',
    owasp: ['LLM06'],
  },
  least_privilege: {
    what: 'limit on what its credentials can do',
    neededBy: { agent: 'HIGH', pipeline: 'MEDIUM', mcp: 'HIGH' },
    remediation: 'Give it an identity of its own, with only the rights that its task needs.',
    owasp: ['LLM06'],
  },
  sandboxing: {
    what: 'sandbox round the code that it runs or loads',
    neededBy: { agent: 'MEDIUM', pipeline: 'MEDIUM' },
    remediation: 'Run such code in a throwaway container with no secrets and no open network.',
    owasp: ['LLM05', 'LLM06'],
  },
  retrieval_access_control: {
    what: "check of the user's rights on retrieved documents",
    neededBy: { rag: 'HIGH' },
    remediation: 'Filter by user and tenant in the vector query itself, never in the prompt.',
    owasp: ['LLM02', 'LLM08'],
  },
  data_provenance: {
    what: 'vetting of the data that it takes in',
    neededBy: { rag: 'MEDIUM', pipeline: 'HIGH' },
    remediation: 'Accept data from listed sources only, and record where each item came from.',
    owasp: ['LLM04'],
  },
  model_provenance: {
    what: "check of the model's origin and version",
    neededBy: { model: 'MEDIUM', pipeline: 'HIGH' },
    remediation: 'Pin the model by version or hash, and load weights as safetensors, not pickles.',
    owasp: ['LLM03'],
  },
  grounding: {
    what: 'check of answers against their sources',
    neededBy: { rag: 'LOW' },
    remediation: 'Show sources with each answer, and decline when none supports it.',
    owasp: ['LLM09'],
  },
};
