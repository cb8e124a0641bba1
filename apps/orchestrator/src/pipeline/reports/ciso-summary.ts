import { type ExposureChanges, printedDeadline, type UpgradeItem } from '#contracts';
import type { ReportData } from './report-data.js';

const ASSETS_NAMED = 3;

const WITHOUT_TRIAGE =
  'A service did not answer just now, so your part may be out of date, and what you have closed may be counted as open.';

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export function assetsOf({ assets, asset_count }: UpgradeItem): string {
  const names = [...new Map(assets.map(({ asset_id, name }) => [asset_id, name])).values()].slice(
    0,
    ASSETS_NAMED,
  );
  return (
    names.join(', ') + (asset_count > names.length ? ` and ${asset_count - names.length} more` : '')
  );
}

/** One upgrade, with where it is needed and who has it. */
export function actionOf(upgrade: UpgradeItem): string {
  const { action, owner, due_at } = upgrade;
  const due = due_at ? `, due ${printedDeadline(due_at)}` : '';
  return `${action} It is in ${assetsOf(upgrade)}. ${owner ? `Owner: ${owner.email}` : 'Nobody owns it yet'}${due}.`;
}

export function changesOf({ opened, resolved }: ExposureChanges): string {
  return `In the last 30 days, ${counted(opened.count, 'flaw')} came in and ${resolved.count} went.`;
}

function ownPart(view: ReportData): (string | false)[] {
  const { scores, failedAssets, exposure } = view.estate;
  if (view.header.scope === 'public') return [];
  const watched = view.cvesWith('on_your_watchlist').length;
  const onWatchlists =
    watched > 0 &&
    `${watched} of the CVEs in this report ${watched === 1 ? 'matches' : 'match'} a watchlist.`;
  const doubts = [
    failedAssets > 0 &&
      `${failedAssets} of your assets could not be checked, so there may be more.`,
    view.header.stale_feeds.includes('osv') &&
      'The advisories are out of date, so there may be more.',
    view.header.triage_unavailable && WITHOUT_TRIAGE,
  ];
  if (!exposure) {
    const inAssets = view.cvesWith('affects_your_assets').length;
    return [
      inAssets === 0 && view.header.triage_unavailable
        ? 'Which flaws are open in your assets is not known just now.'
        : `${inAssets} of the CVEs in this report are in declared components of your assets.`,
      view.malwareInAssets.length > 0 &&
        `${view.malwareInAssets.length} of them ${view.malwareInAssets.length === 1 ? 'is' : 'are'} malware.`,
      onWatchlists,
      ...doubts,
    ];
  }
  const { flaws, upgrades, changes, coverage } = exposure;
  const { assets_without_components: without, unchecked_components: unchecked } = coverage;
  if (without === scores.count)
    return [
      'No asset of yours has components, so it is not known which flaws you have.',
      onWatchlists,
      ...doubts,
    ];
  const worst = [
    flaws.malware > 0 && `${flaws.malware} malware`,
    flaws.exploited > 0 && `${flaws.exploited} known to be exploited`,
  ].filter(Boolean);
  return [
    `The components of your assets have ${counted(flaws.open, 'open flaw')}${worst.length > 0 ? `: ${worst.join(', ')}` : ''}.`,
    upgrades[0] !== undefined && `First: ${actionOf(upgrades[0])}`,
    changesOf(changes),
    onWatchlists,
    without > 0 && `Nothing is known of ${counted(without, 'asset')} with no components.`,
    unchecked > 0 && `${counted(unchecked, 'component')} could not be checked.`,
    ...doubts,
  ];
}

function worldPart({ intelligence: { asOf, totals }, header }: ReportData): string {
  if (!asOf)
    return `No run has worked on CVE data yet, so nothing is known${header.scope === 'account' ? ' of the world at large' : ''}.`;
  const world =
    `As of ${asOf.slice(0, 10)}, ${totals.active} CVEs are active. ${totals.critical} are CRITICAL, ` +
    `and ${totals.newlyExploited} were first reported as exploited in the 30 days before.`;
  return header.scope === 'public' ? `${world} This says nothing of your own systems.` : world;
}

export function summaryOf(view: ReportData): string {
  return [...ownPart(view), worldPart(view)].filter(Boolean).join(' ');
}
