import {
  type Brand,
  defineMessage,
  Field,
  integer,
  listOf,
  text,
  timestamp,
} from '../core/index.js';

const values = listOf(text({ max: 100 }), { min: 1, max: 100, split: true });
const optional = { optional: true };

export class TaxiiQuery {
  @Field(timestamp(), { optional: true, description: 'Exclusive.' })
  added_after?: string;

  @Field(integer({ min: 1, max: 1000, lower: true }), {
    optional: true,
    description: 'Default 1,000.',
  })
  limit: number = 1000;

  @Field(text({ max: 8000 }), {
    optional: true,
    description: 'Holds the filters, and never expires.',
  })
  next?: string;

  @Field(values, optional)
  'match[id]'?: string[];

  @Field(values, optional)
  'match[type]'?: string[];

  @Field(values, optional)
  'match[version]'?: string[];

  @Field(values, optional)
  'match[spec_version]'?: string[];
}

export interface TaxiiPage {
  /** Only the latest version of an object is kept, and `added` is also its `modified`. */
  objects: { id: string; added: string; json: string }[];
  /** The account's STIX identity as JSON, to go in front of the objects that name it. */
  identity: string | null;
  next: string | null;
}

export const taxiiObjects = defineMessage<{ brand: Brand | null; query: TaxiiQuery }, TaxiiPage>(
  'intel',
  'taxii',
  {
    read: true,
    timeoutMs: 30_000,
  },
);
