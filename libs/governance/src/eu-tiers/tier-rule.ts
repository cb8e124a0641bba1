import type { RiskTier } from '#contracts';

export interface TierRule {
  tier: Exclude<RiskTier, 'undetermined'>;
  article: string | null;
  from: string | null;
  reason: string;
  /** The rule holds if every pattern of any one of these is in the text. */
  anyOf: RegExp[][];
  /** An exception that the Act itself makes, or another sense of the words. */
  unless?: RegExp;
}

/** Words that start in one of these ways, given as `a|b c`. Several lists are joined. */
export function stems(...lists: string[]): RegExp {
  return new RegExp(`\\b(?:${lists.join('|')})\\w*`);
}

/** Both, in either order, at most a few words apart. */
export function near(a: RegExp, b: RegExp): RegExp {
  const gap = "(?:[ ,'/]+\\w+){0,4}?[ ,'/]+";
  return new RegExp(`${a.source}${gap}${b.source}|${b.source}${gap}${a.source}`);
}

export const JUDGES = stems(
  'screen|rank|scor|filter|shortlist|evaluat|assess|select|reject|rat(?:e|es|ing)\\b|grad(?:e|ing)',
  'decid|decision|determin|approv|den(?:y|ies|ial)|predict|eligib|profil|sort|prioriti[sz]|triag|vet(?:s|ted|ting)?\\b',
);

export const EMOTION = near(
  stems('emotion|mood|feelings|anger|angry|boredom|bored|frustrat|happiness|stress'),
  stems('recogni|detect|read|infer|analy|monitor|track|measur|identif|gaug|assess|scor|ai\\b'),
);

export const FACE_IDENTIFICATION = stems(
  'fac(?:e|ial) (?:recogni|identif|match)|(?:recogni|identif|match)\\w* (?:\\w+ ){0,3}(?:faces|face|gait)\\b',
  'biometric identif|gait recogni',
);

export const POLICE = stems('police|policing|law enforcement|prosecut|detectives');

/** "Agent" alone is as likely a program. */
export const STAFF = stems(
  'employee|worker|staff|workforce|couriers?\\b|(?:delivery|gig|truck|taxi) (?:driver|rider)|reps?\\b|representatives?\\b',
  'sales ?(?:person|people|man|men|wom)|(?:team|crew) member|colleague|contractor|freelancer|interns?\\b|new hire',
  'cent(?:re|er) agent|human agent|each (?:agent|engineer|developer|driver|teacher|nurse|manager|operator|technician)',
);
