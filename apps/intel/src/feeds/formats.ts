import type { FeedFormat } from './common/feed-format.js';
import { FEEDS } from './feeds.js';
import { mispEvents } from './misp-event/format.js';
import { indicatorJson } from './own-files/json-format.js';
import { indicatorTable } from './own-files/table-format.js';
import { starterAiThreats } from './starter/ai-format.js';
import { starterSet } from './starter/format.js';
import { stixBundle } from './stix/format.js';

/** The formats in which teams keep indicators of their own. */
export const OWN_FILE_FORMATS = [stixBundle, mispEvents, indicatorJson, indicatorTable];

/** A file is read by the first that recognises it, so the loosest come last. */
export const FEED_FORMATS: FeedFormat[] = [
  starterSet,
  starterAiThreats,
  ...FEEDS.flatMap(({ formats }) => formats),
  ...OWN_FILE_FORMATS,
];
