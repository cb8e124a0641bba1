import type { Level } from '#scoring';

export const FORMATS = ['text', 'json', 'html', 'sarif', 'junit'] as const;
export type Format = (typeof FORMATS)[number];

export interface RedTeamOptions {
  config?: string;
  init?: string | true;
  format: Format;
  output?: string[];
  failOn: Level | 'NONE';
  /** Through a server, a run is a gate only if --fail-on is given. */
  isGate: boolean;
  baseline?: string;
  replay?: string;
  compare?: string;
  categories?: string;
  intensity?: string;
  budget?: string;
  seed?: string;
  url: string;
  wait?: boolean;
}

/** The settings that were given as options, under the API's names. */
export function settingsIn({ categories, intensity, budget, seed }: RedTeamOptions): object {
  const all = { attack_categories: categories?.split(','), intensity, budget, seed };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}
