import { type Level, LEVELS } from '#scoring';
import {
  type Caller,
  defineBroadcast,
  defineMessage,
  Field,
  flag,
  IntelPageQuery,
  listOf,
  oneOf,
  text,
  timestamp,
} from '../core/index.js';
import { type TriageFilter, triageFilter } from '../core/triage.js';
import type { SearchReply } from './search.js';
import type { ThreatListReply, ThreatReply } from './threats.js';

const levels = listOf(oneOf(LEVELS), { min: 1, max: LEVELS.length, split: true });

class LevelQuery extends IntelPageQuery {
  @Field(levels, { optional: true, description: 'One level, or several with commas.' })
  threat_level?: Level[];

  @Field(levels, { optional: true, description: 'Another name for `threat_level`.' })
  tier?: Level[];
}

const WATCHLIST = { optional: true, description: 'The id of a watchlist, or `all`. Pro and up.' };
const TRIAGE = { optional: true, description: 'Default `open`: without what you have closed.' };

export class TopQuery {
  @Field(text({ max: 100 }), WATCHLIST)
  watchlist?: string;

  @Field(triageFilter(), TRIAGE)
  triage?: TriageFilter;
}

export class LiveQuery extends LevelQuery {
  @Field(text({ max: 100 }), WATCHLIST)
  watchlist?: string;

  @Field(triageFilter(), TRIAGE)
  triage?: TriageFilter;

  @Field(oneOf(['newest', 'priority']), { optional: true, description: 'Default `newest`.' })
  sort?: 'newest' | 'priority';

  @Field(timestamp(), { optional: true, description: "By the sources' own dates." })
  updated_since?: string;

  @Field(timestamp(), {
    optional: true,
    description: 'By when the record changed here or became visible to you. Use this to poll.',
  })
  changed_since?: string;

  @Field(flag(), { optional: true })
  kev?: boolean;

  @Field(text({ max: 200 }), { optional: true, description: 'Ignores case and punctuation.' })
  vendor?: string;

  @Field(text({ max: 200 }), { optional: true, description: 'Ignores case and punctuation.' })
  product?: string;
}

export const SEARCH_TYPES = ['cve', 'actor', 'malware', 'ransomware', 'ioc'] as const;
export type SearchType = (typeof SEARCH_TYPES)[number];

export class SearchQuery extends LevelQuery {
  @Field(text({ max: 200 }), {
    description:
      'A CVE id or part of one, a vendor, product, actor, family, group, indicator or word.',
  })
  q!: string;

  @Field(oneOf(SEARCH_TYPES), { optional: true })
  type?: SearchType;

  @Field(text({ max: 100 }), {
    ...WATCHLIST,
    description: `${WATCHLIST.description} Finds only CVEs.`,
  })
  watchlist?: string;
}

const read = { read: true };

export const topThreats = defineMessage<{ caller: Caller } & TopQuery, ThreatListReply>(
  'intel',
  'top',
  read,
);

export const liveThreats = defineMessage<{ caller: Caller; query: LiveQuery }, ThreatListReply>(
  'intel',
  'live',
  read,
);

export const searchIntel = defineMessage<{ caller: Caller; query: SearchQuery }, SearchReply>(
  'intel',
  'search',
  read,
);

export const getThreat = defineMessage<{ caller: Caller; id: string }, ThreatReply>(
  'intel',
  'threat',
  read,
);

export const threatsChanged = defineBroadcast('threats-changed');
