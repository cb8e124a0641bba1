import type { Match } from '../rules/match.js';

export function isConfiguration(path: string): boolean {
  return path === '';
}

/** `notes` say what could not be read. */
export function checkConfiguration(
  path: string,
  text: string,
): { matches: Match[]; notes: string[] } {
  return { matches: [], notes: path === text ? [] : [] };
}
