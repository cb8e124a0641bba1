import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  brandOf,
  getRuleFile,
  getRules,
  type RequestOf,
  type RuleBundle,
  type RuleBundleReply,
  type RuleFile,
} from '#contracts';
import { ruleFile, ruleFileName } from '#detections';
import { Handles } from '#platform';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { HAS_PLACEHOLDERS } from '../dossiers/detections.js';
import { RuleBundles } from './rule-bundles.service.js';
import { RuleScopes } from './rule-scopes.service.js';

@Controller()
export class RulesController {
  constructor(
    private readonly db: EntityManager,
    private readonly scopes: RuleScopes,
    private readonly bundles: RuleBundles,
    private readonly contexts: ScoringContexts,
  ) {}

  @Handles(getRules)
  async list({ caller, query }: RequestOf<typeof getRules>): Promise<RuleBundleReply> {
    const data = await this.bundles.of(caller, await this.scopes.of(caller, query), query);
    const { newestAt } = await this.contexts.current(this.db);
    return { data, as_of: newestAt?.toISOString() ?? null };
  }

  @Handles(getRuleFile)
  async file({ caller, query }: RequestOf<typeof getRuleFile>): Promise<RuleFile> {
    const { format, basis } = query;
    const scope = await this.scopes.of(caller, query);
    const bundle = await this.bundles.of(caller, scope, { format: [format], basis });
    // One unfilled placeholder would stop the conversion of the whole file.
    const unfilled = bundle.rules.filter(({ false_alarms }) =>
      false_alarms.includes(HAS_PLACEHOLDERS),
    );
    const rules = bundle.rules.filter((rule) => !unfilled.includes(rule));
    if (rules.length === 0) {
      // An empty file would load, and pass for protection.
      const why = bundle.missing[0]?.why ?? 'Its rules have placeholders: take them from the JSON.';
      throw new ApiError('NOT_FOUND', `There is no ${format} rule for ${scope.label}. ${why}`);
    }
    const notes = [
      `Rules for ${scope.label}, from ${brandOf(caller)?.name ?? 'Bartizan'}. Tune them before you alert on them.`,
      ...coverageNotes(bundle),
      ...unfilled.map(({ id, title }) => `Left out, as it has placeholders: ${title} (${id})`),
    ];
    return { name: ruleFileName(format, scope.key), text: ruleFile(format, rules, notes) };
  }
}

function coverageNotes({ cves, indicators, credits }: RuleBundle): string[] {
  const ruled = cves.covered - cves.without_rules.length;
  return [
    `CVEs: ${cves.total} match, ${cves.covered} were considered, and ${ruled} have a rule here.`,
    ...(cves.unknown.length > 0 ? [`Not known: ${cves.unknown.join(', ')}`] : []),
    ...(indicators.covered < indicators.total
      ? [`Indicators: the ${indicators.covered} last seen of ${indicators.total}.`]
      : []),
    ...credits.map((credit) => `Indicators from ${credit}`),
  ];
}
