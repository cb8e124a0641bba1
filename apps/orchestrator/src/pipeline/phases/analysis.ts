// The phases that work on public intelligence alone.
import { getDetections, getThreatLinks, mapTechniques, selectActiveCves } from '#contracts';
import { mapControls } from '../compliance/map-controls.js';
import { byCve, countOf, forEachAudience, type Phase } from './phase.js';

export const selectActive: Phase = {
  name: 'select_active_cves',
  run: (context) =>
    forEachAudience(context, async ({ visibility, caller }) => {
      const active = await context.bus.send(selectActiveCves, {
        caller,
        maxItems: context.maxItems,
      });
      await context.results.put('active', { [visibility]: active });
      return { active: active.totals.active, selected: active.cves.length };
    }),
};

export const mapAttack: Phase = {
  name: 'map_attack',
  run: (context) =>
    forEachAudience(context, async ({ visibility, caller, cves }) => {
      const mapped = await byCve(cves, (ids) => context.bus.send(mapTechniques, { caller, ids }));
      await context.results.put('techniques', { [visibility]: mapped });
      const lists = Object.values(mapped);
      return {
        curated: countOf(lists, ([first]) => first?.basis === 'curated'),
        inferred: countOf(lists, ([first]) => first?.basis === 'inferred'),
        techniques: new Set(lists.flat().map(({ id }) => id)).size,
      };
    }),
};

export const correlate: Phase = {
  name: 'correlate_indicators_and_ransomware',
  run: (context) =>
    forEachAudience(context, async ({ visibility, caller, cves }) => {
      const links = await byCve(cves, (ids) => context.bus.send(getThreatLinks, { caller, ids }));
      const groups = Object.entries(links).map(
        ([id, own]) => [id, own.groups.map(({ name }) => name)] as const,
      );
      await context.results.put('groups', { [visibility]: Object.fromEntries(groups) });
      return {
        with_indicators: countOf(Object.values(links), ({ indicators }) => indicators.length),
        with_ransomware_groups: countOf(groups, ([, names]) => names.length),
      };
    }),
};

export const mapCompliance: Phase = {
  name: 'map_compliance',
  run: (context) =>
    forEachAudience(context, async ({ visibility, cves }) => {
      const hits = mapControls(cves);
      await context.results.put('controls', { [visibility]: hits });
      return {
        controls: hits.length,
        mappings: hits.reduce((sum, hit) => sum + hit.cves.length, 0),
      };
    }),
};

export const buildHuntPack: Phase = {
  name: 'build_hunt_pack',
  run: (context) =>
    forEachAudience(context, async ({ visibility, caller, cves }) => {
      const ruleCounts = await byCve(cves, async (ids) => {
        const found = Object.entries(await context.bus.send(getDetections, { caller, ids }));
        await context.results.put(
          'hunt',
          Object.fromEntries(found.map(([id, own]) => [`${visibility} ${id}`, own])),
        );
        return Object.fromEntries(found.map(([id, { rules }]) => [id, rules.length]));
      });
      const counts = Object.values(ruleCounts);
      return {
        rules: counts.reduce((sum, count) => sum + count, 0),
        cves_without_rules: countOf(counts, (count) => count === 0),
      };
    }),
};
