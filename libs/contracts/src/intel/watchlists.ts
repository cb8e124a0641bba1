import { z } from 'zod';
import { type AccountCaller, defineMessage, Field, listOf, nested, text } from '../core/index.js';
import { intelList, intelReply } from './reply.js';

export const MAX_WATCH_ENTRIES = 1000;

const name = text({ max: 200 });
const optional = { optional: true };

export class WatchEntryInput {
  @Field(name, optional)
  vendor?: string;

  @Field(name, optional)
  product?: string;

  @Field(name, { optional: true, description: 'With `package`: PyPI, npm, Go and so on.' })
  ecosystem?: string;

  @Field(name, optional)
  package?: string;

  @Field(name, { optional: true, description: 'Leaves out CVEs known not to affect this version.' })
  version?: string;
}

export class WatchlistInput {
  @Field(text({ max: 100 }), optional)
  name?: string;

  @Field(listOf(nested(WatchEntryInput), { max: MAX_WATCH_ENTRIES }), optional)
  entries?: WatchEntryInput[];

  @Field(text({ max: 500_000, verbatim: true }), {
    optional: true,
    description: 'A table with the same columns as `entries`. A `text/csv` body is read as this.',
  })
  csv?: string;
}

export const Watchlist = z.object({
  id: z.string(),
  name: z.string(),
  entries: z.array(
    z.object({
      vendor: z.string().optional(),
      product: z.string().optional(),
      ecosystem: z.string().optional(),
      package: z.string().optional(),
      version: z.string().optional(),
    }),
  ),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Watchlist = z.infer<typeof Watchlist>;

export const NameSuggestion = z.object({
  index: z.int(),
  names: z.array(z.object({ vendor: z.string().optional(), product: z.string().optional() })),
});
export type NameSuggestion = z.infer<typeof NameSuggestion>;

export const WatchlistReply = intelReply(
  Watchlist.extend({
    unmatched: z
      .array(z.int())
      .describe('Indexes of entries whose name no loaded source uses: check their spelling.'),
    suggestions: z
      .array(NameSuggestion)
      .describe('The nearest names in use, for up to 25 of those entries.'),
    unused_columns: z.array(z.string()).describe('Of the CSV that this request sent.'),
  }),
);
export type WatchlistReply = z.infer<typeof WatchlistReply>;

export const WatchlistListReply = intelReply(intelList(Watchlist));
export type WatchlistListReply = z.infer<typeof WatchlistListReply>;

interface Owner {
  caller: AccountCaller;
}

export const listWatchlists = defineMessage<Owner, WatchlistListReply>('intel', 'watchlists', {
  read: true,
});

export const getWatchlist = defineMessage<Owner & { id: string }, WatchlistReply>(
  'intel',
  'watchlist',
  { read: true },
);

export const createWatchlist = defineMessage<Owner & { input: WatchlistInput }, WatchlistReply>(
  'intel',
  'create-watchlist',
);

export const changeWatchlist = defineMessage<
  Owner & { id: string; input: WatchlistInput },
  WatchlistReply
>('intel', 'change-watchlist');

export const deleteWatchlist = defineMessage<Owner & { id: string }, WatchlistReply>(
  'intel',
  'delete-watchlist',
);
