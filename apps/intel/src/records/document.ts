import { z } from 'zod';
import { ecosystemKey, packageKey } from '#inventory';
import { storable, Time } from './claim.js';
import { BODIES } from './document-bodies.js';

import { AnySource } from './source-catalogue.js';

export type DocumentType = keyof typeof BODIES;
type Body<Type extends DocumentType> = z.infer<(typeof BODIES)[Type]>;

export interface Document<Type extends DocumentType = DocumentType> {
  id: string;
  /** The source's date for this version, or else its `version` number, if it gives either. */
  asOf?: string;
  version?: number;
  /** Null for a record that its publisher has withdrawn. */
  body: Body<Type> | null;
}

export interface DocumentBatch<Type extends DocumentType = DocumentType> {
  kind: 'documents';
  source: string;
  type: Type;
  records: Document<Type>[];
}

export const DocumentBatch = z
  .object({
    kind: z.literal('documents'),
    source: AnySource,
    type: z.enum(Object.keys(BODIES) as DocumentType[]),
    records: z.array(
      z.object({
        id: storable(500),
        asOf: Time.optional(),
        version: z.number().optional(),
        body: z.custom<Body<DocumentType> | null>(),
      }),
    ),
  })
  .refine(
    ({ type, records }) =>
      records.every(({ body }) => body === null || BODIES[type].safeParse(body).success),
    { error: 'a body does not fit its type', path: ['records'] },
  );

export function documents<Type extends DocumentType>(
  source: string,
  type: Type,
  records: Document<Type>[],
): DocumentBatch {
  return { kind: 'documents', source, type, records };
}

export const ALIAS_PREFIX = '@=';

export function aliasKey(id: string): string {
  return ALIAS_PREFIX + id;
}

const KEYS: { [Type in DocumentType]?: (body: Body<Type>, id: string) => string[] } = {
  advisory: ({ cves, aliases, packages }, id) => [
    id,
    ...aliases.map(aliasKey),
    ...cves,
    ...packages.flatMap(({ ecosystem, name }) => [
      ecosystemKey(ecosystem),
      packageKey(ecosystem, name),
    ]),
  ],
  technique: (_, id) => [id],
  mapping: ({ cve }) => [cve],
  'sigma-rule': ({ cves }) => cves,
  profile: ({ cves = [] }) => cves,
  'ai-entry': (_, id) => [id],
};

/** What a document can be looked up by. */
export function keysOf<Type extends DocumentType>(
  type: Type,
  { id, body }: Document<Type>,
): string[] {
  return body ? [...new Set(KEYS[type]?.(body, id))] : [];
}

export interface Found<Type extends DocumentType> {
  source: string;
  id: string;
  body: Body<Type>;
}
