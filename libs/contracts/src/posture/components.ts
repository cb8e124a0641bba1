import { z } from 'zod';
import { type FieldType, isRecord } from '../core/index.js';

export const MAX_ASSET_COMPONENTS = 5000;
export const MAX_COMPONENT_FILES = 100;

/** Which of an asset's present components stay when files are sent. */
export const KEPT_COMPONENTS = ['nothing', 'listed', 'other_files'] as const;

export const AssetComponent = z.object({
  ecosystem: z.string().nullable().describe('Null where an SBOM gives no package URL.'),
  name: z.string(),
  version: z.string().nullable(),
  file: z.string().optional().describe('This and the next are given where the format says them.'),
  line: z.int().optional(),
  direct: z.boolean().optional(),
  dev: z.boolean().optional().describe('Only development needs it.'),
  via: z
    .array(z.string())
    .optional()
    .describe('The packages that bring it in, a direct one first.'),
  local: z.boolean().optional().describe('It is part of the project itself.'),
  range: z.string().optional().describe('What is allowed, where no version is pinned.'),
  gap: z
    .enum(['no_lockfile', 'no_transitives'])
    .optional()
    .describe(
      'What its file leaves unknown. With `no_lockfile`, it is a manifest and not a package.',
    ),
});
export type AssetComponent = z.infer<typeof AssetComponent>;

const TEXT = { type: 'string' };

const LIST = {
  type: 'array',
  maxItems: MAX_ASSET_COMPONENTS,
  description: 'An item may also be a package URL or `name==version`, as text.',
  items: {
    type: 'object',
    description: 'It may also have `file`, `line` and the other fields that an asset gives back.',
    properties: {
      ecosystem: TEXT,
      name: TEXT,
      version: TEXT,
      purl: { ...TEXT, description: 'In place of the other three.' },
    },
  },
};

const DOCUMENT = {
  type: 'object',
  description: 'An SBOM or a JSON lockfile as it is, or else `files`.',
  additionalProperties: true,
  properties: {
    files: {
      type: 'array',
      maxItems: MAX_COMPONENT_FILES,
      items: {
        type: 'object',
        properties: {
          path: TEXT,
          content: TEXT,
          base64: { ...TEXT, description: 'In place of `content`.' },
        },
      },
    },
    keep: {
      ...TEXT,
      enum: KEPT_COMPONENTS,
      description:
        '`listed` keeps the components that came from no file, and `other_files` also those of files with other paths.',
    },
  },
};

/** A list of components, or lockfiles and SBOMs. The posture service reads them. */
export function componentsOrSbom(): FieldType {
  return {
    coerce: (value) => value,
    problem: (value) =>
      Array.isArray(value) || isRecord(value) || typeof value === 'string'
        ? null
        : 'must be a list of {ecosystem, name, version}, an SBOM, the text of a lockfile, or {files}',
    schema: {
      oneOf: [LIST, DOCUMENT, { ...TEXT, description: 'The text of a lockfile or an SBOM.' }],
    },
  };
}
