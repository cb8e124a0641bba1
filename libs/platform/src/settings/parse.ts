import { z } from 'zod';
import { StartError } from '../common/start-error.js';

export type Env = Record<string, string | undefined>;

/** Reads the settings in `shape`, or names all that are wrong. Values may be secret: none is shown. */
export function parseSettings<Shape extends z.ZodRawShape>(
  shape: Shape,
  env: Env,
): z.output<z.ZodObject<Shape>> {
  // Deployment templates often render a setting that is not set as an empty one.
  const set = Object.entries(env).filter(([, value]) => value?.trim());
  const result = z.object(shape).safeParse(Object.fromEntries(set));
  if (result.success) return result.data;
  const lines = result.error.issues.map((issue) => `  ${String(issue.path[0])} ${issue.message}`);
  throw new StartError(['Bad settings:', ...lines].join('\n'));
}

export function numberSetting(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

export function flagSetting(): z.ZodType<boolean> {
  return z.stringbool({ error: 'must be 1 or 0' });
}

export function urlSetting(...protocols: string[]): z.ZodType<string> {
  const error = `must be a URL that starts with ${protocols.map((p) => `${p}://`).join(' or ')}`;
  return z.string().refine((url) => protocols.includes(schemeOf(url)), { error });
}

function schemeOf(url: string): string {
  // Postgres allows a URL with a user and no host, for a Unix socket.
  const parsable = url.replace('@/', '@localhost/');
  return URL.canParse(parsable) ? new URL(parsable).protocol.slice(0, -1) : '';
}

export function listSetting(isValid: (item: string) => boolean, of: string): z.ZodType<string[]> {
  return z
    .string()
    .transform((list) => list.split(',').map((item) => item.trim()))
    .transform((items) => items.filter(Boolean))
    .refine((items) => items.every(isValid), { error: `must be a comma list of ${of}` })
    .default([]);
}
