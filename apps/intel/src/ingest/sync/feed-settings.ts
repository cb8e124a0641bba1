import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { knownEcosystem } from '#inventory';
import { listSetting, numberSetting, parseSettings, Settings, urlSetting } from '#platform';
import { type Feed, type OsvEcosystem } from '../../feeds/common/feed.js';
import { FEEDS } from '../../feeds/feeds.js';

const IDS: string[] = FEEDS.map(({ id }) => id);
const DEFAULTS = 'default';
/** Those of the lockfiles that assets take. */
const DEFAULT_ECOSYSTEMS = [
  ...['PyPI', 'npm'].map((name) => ({ name, isOptional: false })),
  ...['Go', 'Maven', 'crates.io', 'RubyGems', 'Packagist', 'NuGet'].map((name) => ({
    name,
    isOptional: true,
  })),
];

const SHARED = {
  BARTIZAN_FEEDS: listSetting(
    (id) => [DEFAULTS, ...IDS].includes(id),
    [DEFAULTS, ...IDS].join(', '),
  ),
  BARTIZAN_FEED_TIMEOUT_SECONDS: numberSetting(1, 3600).default(120),
  BARTIZAN_OSV_ECOSYSTEMS: listSetting((name) => /^[\w. :-]{1,50}$/.test(name), 'OSV ecosystems'),
};

const Key = z
  .string()
  .trim()
  .regex(/^[!-~]{1,500}$/, { error: 'must be up to 500 plain characters' });

export interface FeedConfig {
  url: string;
  fallbackUrl?: string;
  key?: string;
  pauseMs: number;
  /** Why it does not run, if the settings stop it. */
  stopped?: { status: 'offline' | 'off' | 'needs_key'; note: string };
}

@Injectable()
export class FeedSettings {
  /** How long a publisher may stay silent. */
  readonly silenceMs: number;
  readonly osvEcosystems: OsvEcosystem[];
  private readonly chosen: string[];
  private readonly configs: Map<Feed, FeedConfig>;

  constructor(private readonly settings: Settings) {
    const values = parseSettings(SHARED, settings.env);
    const ecosystems = values.BARTIZAN_OSV_ECOSYSTEMS.map((name) => ({
      name: knownEcosystem(name) ?? name,
      isOptional: false,
    }));
    this.silenceMs = values.BARTIZAN_FEED_TIMEOUT_SECONDS * 1000;
    this.osvEcosystems = ecosystems.length > 0 ? ecosystems : DEFAULT_ECOSYSTEMS;
    this.chosen = values.BARTIZAN_FEEDS.length > 0 ? values.BARTIZAN_FEEDS : [DEFAULTS];
    this.configs = new Map(FEEDS.map((feed) => [feed, this.read(feed)]));
  }

  of(feed: Feed): FeedConfig {
    return this.configs.get(feed) as FeedConfig;
  }

  private read(feed: Feed): FeedConfig {
    const prefix = `BARTIZAN_FEED_${feed.id.toUpperCase().replaceAll('-', '_')}`;
    const setting = <Value>(name: string, type: z.ZodType<Value>): Value | undefined =>
      parseSettings({ [name]: type.optional() }, this.settings.env)[name];
    const key = setting(`${prefix}_KEY`, Key) ?? (feed.key && setting(feed.key, Key));
    const mirror = setting(`${prefix}_URL`, urlSetting('https', 'http'));
    const url = mirror ?? (key && feed.urlWithKey) ?? feed.url;
    // A mirror needs no key, unless its URL has a place for one.
    const lacksKey = !key && (url.includes('{key}') || (feed.key !== undefined && !mirror));
    return {
      url: url.replace('{key}', encodeURIComponent(key ?? '')),
      // An operator who names a mirror may want no other host contacted.
      fallbackUrl:
        setting(`${prefix}_FALLBACK_URL`, urlSetting('https', 'http')) ??
        (mirror ? undefined : feed.fallbackUrl),
      key,
      pauseMs:
        setting(`${prefix}_PAUSE_MS`, numberSetting(0, 600_000)) ??
        feed.pauseMs?.(Boolean(key)) ??
        0,
      stopped: this.whyStopped(feed, lacksKey ? (feed.key ?? `${prefix}_KEY`) : null),
    };
  }

  private whyStopped(feed: Feed, missingKey: string | null): FeedConfig['stopped'] {
    const isChosen =
      this.chosen.includes(feed.id) || (this.chosen.includes(DEFAULTS) && !feed.optIn);
    if (!isChosen) return { status: 'off', note: `To sync it, name ${feed.id} in BARTIZAN_FEEDS.` };
    if (missingKey) return { status: 'needs_key', note: `It needs a key: set ${missingKey}.` };
    if (!this.settings.values.BARTIZAN_OFFLINE) return undefined;
    return { status: 'offline', note: 'No feed is contacted while BARTIZAN_OFFLINE is set.' };
  }
}
