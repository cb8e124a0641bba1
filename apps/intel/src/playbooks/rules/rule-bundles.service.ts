import { Injectable } from '@nestjs/common';
import {
  type AccountCaller,
  brandOf,
  type Indicator,
  type RuleBundle,
  type RulesQuery,
} from '#contracts';
import {
  type BundledIndicator,
  bundleFor,
  cveSubject,
  type FlawFacts,
  profileOf,
  RULE_FORMATS,
  type RuleFormat,
  type Subject,
  whyNoRule,
} from '#detections';
import { IndicatorFilter } from '../../features/indicators/indicator-filter.js';
import { IndicatorReads } from '../../features/indicators/indicator-reads.js';
import { LAST_SEEN_FIRST } from '../../features/indicators/select-indicators.js';
import { creditsOf } from '../../records/source-catalogue.js';
import { linkKey } from '../../store/policy/indicator-status.js';
import { communityRule } from '../dossiers/detections.js';
import { type Dossier, factsOf } from '../dossiers/dossier.js';
import { Dossiers } from '../dossiers/dossiers.service.js';
import type { Scope } from './rule-scopes.service.js';

/** The last seen are kept. More belong in a lookup table, which the indicator export fills. */
const MAX_INDICATORS = 2000;

type Rules = RuleBundle['rules'];

@Injectable()
export class RuleBundles {
  constructor(
    private readonly dossiers: Dossiers,
    private readonly indicators: IndicatorReads,
  ) {}

  async of(
    caller: AccountCaller,
    scope: Scope,
    query: Pick<RulesQuery, 'format' | 'basis'>,
  ): Promise<RuleBundle> {
    const { cveIds, label } = scope;
    const found = await this.dossiers.of(caller, cveIds);
    const dossiers = [...cveIds].sort().flatMap((id) => found.get(id) ?? []);
    const flaws = dossiers.map(({ threat }) => factsOf(threat));
    const keys = scope.indicatorKeys ?? cveIds.map((name) => linkKey({ kind: 'cve', name }));
    const linked = await this.indicators.select(
      new IndicatorFilter().withAnyKey(keys),
      LAST_SEEN_FIRST,
      MAX_INDICATORS,
    );
    const indicators = linked.map(({ view }) => view);

    const onlyFlaw = flaws.find(({ id }) => id === scope.key);
    const subject = { ...subjectOf(scope, onlyFlaw), author: brandOf(caller)?.name };
    const all = [
      ...communityRules(dossiers),
      ...bundleFor(
        subject,
        flaws,
        indicators.map((one) => withCves(one, found)),
      ),
    ];
    const formats = query.format ?? [...RULE_FORMATS];
    const rules = all.filter(
      ({ format, basis }) => formats.includes(format) && (query.basis?.includes(basis) ?? true),
    );
    const ruled = new Set(rules.flatMap(({ cves }) => cves));
    return {
      subject: label,
      cves: {
        covered: cveIds.length,
        total: scope.totalCves,
        unknown: scope.unknown ?? [],
        without_rules: cveIds.filter((id) => !ruled.has(id)),
      },
      indicators: { covered: indicators.length, total: (await this.indicators.count(keys)).active },
      rules,
      missing: [...new Set(formats)]
        .filter((format) => !rules.some((rule) => rule.format === format))
        .map((format) => ({ format, why: whyNone(format, all, onlyFlaw) })),
      credits: rules.some(({ basis }) => basis === 'indicator') ? creditsOf(indicators) : [],
    };
  }
}

function subjectOf({ key, label, indicatorKeys }: Scope, onlyFlaw?: FlawFacts): Subject {
  if (onlyFlaw) return cveSubject(onlyFlaw);
  return { key, label, about: label, linkedTo: indicatorKeys ? 'this group' : 'its CVEs' };
}

function withCves(
  { type, value, links }: Indicator,
  covered: Map<string, Dossier>,
): BundledIndicator {
  const cves = links.filter(({ kind, name }) => kind === 'cve' && covered.has(name));
  return { type, value, cves: cves.map(({ name }) => name) };
}

/** Each once, though it be tagged with several of the CVEs. */
function communityRules(dossiers: Dossier[]): Rules {
  const byId = new Map<string, Rules[number]>();
  for (const { threat, links } of dossiers) {
    for (const published of links.sigma_rules) {
      const rule = byId.get(published.id) ?? { ...communityRule(published), cves: [] };
      rule.cves.push(threat.id);
      byId.set(published.id, rule);
    }
  }
  return [...byId.values()];
}

function whyNone(format: RuleFormat, all: Rules, onlyFlaw: FlawFacts | undefined): string {
  if (all.some((rule) => rule.format === format)) return 'Its rules have another basis.';
  if (onlyFlaw) return whyNoRule(format, profileOf(onlyFlaw));
  return format === 'yara'
    ? 'No hash is linked to it, and none of its CVEs is expected to leave a file.'
    : 'No address, domain or URL is linked to it, and none of its CVEs leaves a trace in standard logs.';
}
