// Each factor rates one kind of evidence from 0 to 1 and says why. Weights are in priority.ts.
import type { Evidence, Exploitation } from './evidence.js';

interface Rating {
  share: number;
  reason: string | null;
  assumed?: boolean;
}

export type Rate = (evidence: Evidence, today: string) => Rating;

const NOTHING: Rating = { share: 0, reason: null };

function daysBetween(from: string, to: string): number {
  return Math.max(0, (Date.parse(to) - Date.parse(from)) / 86_400_000);
}

/** 1 on the day, a half after `halfDays`, and never quite 0, so that old dates still differ. */
function fade(days: number, halfDays: number): number {
  return 1 / (1 + days / halfDays);
}

const EXPLOITED_BY: Record<Exploitation['basis'], (since?: string) => string> = {
  kev: (since) => `CISA added it to its Known Exploited Vulnerabilities catalogue on ${since}.`,
  ssvc: (since) => `An SSVC assessment of ${since} reports active exploitation.`,
  starter: (since) => `The starter set lists it as in CISA's KEV catalogue since ${since}.`,
  ransomware: () => 'A tracker of ransomware groups reports it.',
};

export const knownExploitation: Rate = ({ exploitation }) =>
  exploitation
    ? {
        share: 1,
        reason: `Exploited in the wild. ${EXPLOITED_BY[exploitation.basis](exploitation.since)}`,
      }
    : NOTHING;

/** Most exposed systems are patched or breached in the first months of exploitation. */
export const recentExploitation: Rate = ({ exploitation }, today) => {
  if (!exploitation?.since) return NOTHING;
  const days = daysBetween(exploitation.since, today);
  const reason = days <= 30 ? `That is within 30 days of ${today}, the newest data.` : null;
  return { share: fade(days, 60), reason };
};

export const ransomwareUse: Rate = ({ exploitation }) =>
  exploitation?.ransomware ? { share: 1, reason: 'Ransomware campaigns have used it.' } : NOTHING;

/** About the median of published scores. */
const ASSUMED_CVSS = 7;

/** Squared, because nearly all scores lie in the top half of the scale. */
export const impact: Rate = ({ cvss }) => {
  const share = ((cvss?.score ?? ASSUMED_CVSS) / 10) ** 2;
  return cvss
    ? { share, reason: `CVSS ${cvss.version} rates its impact ${cvss.score.toFixed(1)} of 10.` }
    : { share, assumed: true, reason: 'No CVSS score is known, so a typical impact is assumed.' };
};

/** EPSS spans orders of magnitude, and its floor is near this. */
const EPSS_FLOOR = 0.0003;

/** Above the median and below the mean of published scores. */
const ASSUMED_EPSS = 0.003;

function onLogScale(chance: number): number {
  return 1 - Math.log(Math.max(chance, EPSS_FLOOR)) / Math.log(EPSS_FLOOR);
}

export const likelihood: Rate = ({ epss }) => {
  if (!epss) {
    const reason = 'No EPSS score is known, so a typical likelihood is assumed.';
    return { share: onLogScale(ASSUMED_EPSS), assumed: true, reason };
  }
  const percent = Number((epss.score * 100).toPrecision(3));
  const reason = `On ${epss.date}, EPSS gave it a ${percent}% chance of exploitation in 30 days.`;
  return { share: onLogScale(epss.score), reason };
};

/** A link in the CVE record says the least: finders attach one to many flaws that nobody uses. */
export const publicExploit: Rate = ({ exploit }) => {
  if (!exploit) return NOTHING;
  const isWeaponised = exploit.maturity === 'weaponised';
  const signs = [isWeaponised, exploit.inRepositories].filter(Boolean).length;
  const kind = isWeaponised ? 'A ready-made exploit' : 'A proof of concept';
  return {
    share: [0.3, 0.8, 1][signs] as number,
    reason: `${kind} is public, according to ${exploit.source}.`,
  };
};

/** Attackers return to what they know. The first few entries say the most. */
export const trackRecord: Rate = ({
  trackRecord: { product, vendor } = { product: 0, vendor: 0 },
}) => {
  if (product + vendor === 0) return NOTHING;
  const share = 0.4 * (product / (product + 1)) + 0.6 * (vendor / (vendor + 1));
  const [count, whose] = product > 0 ? [product, 'product'] : [vendor, 'vendor'];
  const flaws = count === 1 ? '1 other flaw' : `${count} other flaws`;
  return { share, reason: `A ${whose} that it affects has ${flaws} known to be exploited.` };
};

/** A new CVE has had no time to be patched, or to gather other evidence. */
export const freshness: Rate = ({ published }, today) => {
  if (!published) return NOTHING;
  const days = daysBetween(published, today);
  return {
    share: fade(days, 45),
    reason: days <= 30 ? `It is new: published ${published}.` : null,
  };
};
