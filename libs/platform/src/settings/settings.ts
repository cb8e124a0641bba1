import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import type { Plans } from '#contracts';
import { isAddressOrRange, isAllowEntry } from '../common/addresses.js';
import {
  type Env,
  flagSetting,
  listSetting,
  numberSetting,
  parseSettings,
  urlSetting,
} from './parse.js';
import { readPlans } from './plans.js';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

function isOrigin(origin: string): boolean {
  return origin === '*' || (URL.canParse(origin) && new URL(origin).origin === origin);
}

const secret = z.string().min(32, { error: 'must have at least 32 characters' });

const SHARED = {
  HOST: z.string().default('127.0.0.1'),
  PORT: numberSetting(0, 65535).optional(),
  DATABASE_URL: urlSetting('postgres', 'postgresql').optional(),
  REDIS_URL: urlSetting('redis', 'rediss').optional(),
  BARTIZAN_DATABASE_POOL: numberSetting(2, 200).default(10),
  BARTIZAN_REDIS_PREFIX: z
    .string()
    .regex(/^[\w-]{1,64}$/, { error: 'must be up to 64 letters, digits, _ and -' })
    .default('bartizan'),
  BARTIZAN_STALL_SECONDS: numberSetting(2, 600).default(3),
  BARTIZAN_DRAIN_SECONDS: numberSetting(0, 300).default(0),
  BARTIZAN_MAX_REQUESTS: numberSetting(4, 100_000).default(2000),
  BARTIZAN_JOB_DAYS: numberSetting(1, 3650).default(7),
  BARTIZAN_DATA_DIR: z.string().default(envPaths('bartizan', { suffix: '' }).data),
  BARTIZAN_SECRET: secret.optional(),
  BARTIZAN_SECOND_SECRET: secret.optional(),
  BARTIZAN_ADMIN_KEY: z.string().min(16, { error: 'must have at least 16 characters' }).optional(),
  BARTIZAN_OFFLINE: flagSetting().default(false),
  BARTIZAN_TARGET_ALLOW: listSetting(isAllowEntry, 'hosts and CIDRs'),
  BARTIZAN_WEBHOOK_ALLOW: listSetting(isAllowEntry, 'hosts and CIDRs'),
  BARTIZAN_TRUSTED_PROXIES: listSetting(isAddressOrRange, 'addresses and CIDRs'),
  BARTIZAN_CORS_ORIGINS: listSetting(isOrigin, 'origins such as https://soc.example.com, or *'),
  BARTIZAN_REGISTRATION: flagSetting().default(false),
  BARTIZAN_TOKEN_SECONDS: numberSetting(1, 30 * 86_400).default(3600),
  BARTIZAN_ANONYMOUS_PER_HOUR: numberSetting(0, 1e9).default(50),
  BARTIZAN_LOG_LEVEL: z
    .enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(', ')}` })
    .optional(),
};

/** Settings that several projects share. A service reads its own from `env`, by `parseSettings`. */
export class Settings {
  readonly values: z.output<z.ZodObject<typeof SHARED>>;
  readonly plans: Plans;

  constructor(readonly env: Env) {
    this.values = parseSettings(SHARED, env);
    this.plans = readPlans(env);
  }

  get dataDir(): string {
    return resolve(this.values.BARTIZAN_DATA_DIR);
  }

  get embedded(): boolean {
    return this.values.DATABASE_URL === undefined;
  }

  /** The same settings, with these values where the operator set none. */
  withDefaults(defaults: Env): Settings {
    const unset = Object.entries(defaults).filter(([name]) => !this.env[name]?.trim());
    return new Settings({ ...this.env, ...Object.fromEntries(unset) });
  }
}
