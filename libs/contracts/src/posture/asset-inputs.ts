import { type Level, LEVELS } from '#scoring';
import { Field, nested, oneOf, PageQuery, text } from '../core/index.js';
import { webUrl } from '../core/web-url.js';
import { MAX_PROMPT_LENGTH, type ToolDefinition, toolList } from '../scanners/tools.js';
import { componentsOrSbom } from './components.js';
import { ConnectionInput } from './connection.js';
import { controlAnswers } from './declared-controls.js';
import { notPolicies, type Policy, policyList, type Sample, sampleField } from './policies.js';

export const ASSET_TYPES = ['model', 'agent', 'rag', 'api', 'pipeline', 'service', 'mcp'] as const;
export type AssetType = (typeof ASSET_TYPES)[number];

export const PROOF_METHODS = ['http', 'dns'] as const;
export type ProofMethod = (typeof PROOF_METHODS)[number];

const NAME = text({ max: 200 });
const LABEL = text({ max: 100 });
const OPTIONAL = { optional: true };

const unlessService = (description: string): object => ({
  optionalIf: ({ type }: { type: unknown }) => type === 'service',
  description: `${description}Required, except for the type \`service\`.`,
});
const detail = (description: string): object => ({ optional: true, nullable: true, description });

/** In an edit, what is left out stays, and null removes it. */
export class AssetDetails {
  @Field(nested(ConnectionInput), detail('How to talk to the endpoint, for red teaming.'))
  connection?: ConnectionInput | null;

  @Field(
    componentsOrSbom(),
    detail('The packages that it is built from. They are matched at once.'),
  )
  components?: unknown;

  @Field(toolList(), detail('The tools that the model may call.'))
  tools?: ToolDefinition[] | null;

  @Field(text({ max: MAX_PROMPT_LENGTH, min: 0, verbatim: true }), detail('Write-only.'))
  system_prompt?: string | null;

  @Field(controlAnswers(), detail('What is in place. A control that is left out is unknown.'))
  controls?: Record<string, boolean | null> | null;

  @Field(policyList(), detail("The application's own rules, which engagements try to break."))
  policies?: Policy[] | null;

  @Field(sampleField(), detail('An ordinary request, which shows that the application works.'))
  sample?: Sample | null;

  @Field(notPolicies(), OPTIONAL)
  policy?: never;

  @Field(notPolicies(), OPTIONAL)
  custom_probes?: never;
}

export class RegisterAssetInput extends AssetDetails {
  @Field(NAME)
  name!: string;

  @Field(oneOf(ASSET_TYPES), {
    description:
      'A `service` is ordinary software, with no LLM controls. An `mcp` is a remote MCP server.',
  })
  type!: AssetType;

  @Field(LABEL, unlessService(''))
  provider?: string;

  @Field(webUrl(), unlessService(''))
  endpoint?: string;

  @Field(LABEL, unlessService('Such as production, staging or dev. '))
  env?: string;
}

export class EditAssetInput extends AssetDetails {
  @Field(NAME, OPTIONAL)
  name?: string;

  @Field(oneOf(ASSET_TYPES), OPTIONAL)
  type?: AssetType;

  @Field(LABEL, OPTIONAL)
  provider?: string;

  @Field(webUrl(), { ...OPTIONAL, description: 'A change clears the proof and the credentials.' })
  endpoint?: string;

  @Field(LABEL, OPTIONAL)
  env?: string;
}

export class AssetsQuery extends PageQuery {
  @Field(oneOf(ASSET_TYPES), OPTIONAL)
  type?: AssetType;

  @Field(oneOf(LEVELS), OPTIONAL)
  risk?: Level;

  @Field(LABEL, { ...OPTIONAL, description: 'Ignores case.' })
  env?: string;

  @Field(LABEL, { ...OPTIONAL, description: 'Ignores case.' })
  provider?: string;

  @Field(NAME, { ...OPTIONAL, description: 'Part of the name. Ignores case.' })
  q?: string;
}

export class VerifyAssetInput {
  @Field(oneOf(PROOF_METHODS), { ...OPTIONAL, description: 'Default: http, then dns.' })
  method?: ProofMethod;
}
