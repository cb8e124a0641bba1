import { parse } from 'yaml';
import {
  type CommunityRule,
  type DetectionRule,
  type Detections,
  isRecord,
  type ThreatLinks,
} from '#contracts';
import {
  type FlawFacts,
  type Profile,
  profileOf,
  RULE_FORMATS,
  rulesFor,
  whyNoRule,
} from '#detections';

export function detectionsOf(facts: FlawFacts, links: ThreatLinks): Detections {
  const community = links.sigma_rules
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(communityRule);
  return withGaps([...community, ...rulesFor(facts, links.indicators)], profileOf(facts));
}

function withGaps(rules: DetectionRule[], profile: Profile): Detections {
  const lacking = RULE_FORMATS.filter((format) => !rules.some((rule) => rule.format === format));
  return { rules, missing: lacking.map((format) => ({ format, why: whyNoRule(format, profile) })) };
}

/** For a caller with delayed data, who may see no indicator. */
export function withoutIndicators({ rules, missing }: Detections): Detections {
  const kept = rules.filter(({ basis }) => basis !== 'indicator');
  const emptied = RULE_FORMATS.filter(
    (format) => ![...kept, ...missing].some((entry) => entry.format === format),
  );
  const why = 'Its only rules are made from indicators, which need the PRO tier.';
  return { rules: kept, missing: [...missing, ...emptied.map((format) => ({ format, why }))] };
}

export const HAS_PLACEHOLDERS = 'It has placeholders that you must fill in.';

export function communityRule({
  id,
  title,
  text,
  author,
  licence,
  url,
  needs_values,
}: CommunityRule): DetectionRule {
  const { logsource, falsepositives } = fieldsOf(text);
  const source = isRecord(logsource)
    ? [logsource.product, logsource.category, logsource.service]
    : [];
  const stated = [falsepositives].flat().filter((alarm) => typeof alarm === 'string');
  return {
    id,
    format: 'sigma',
    title,
    basis: 'community',
    log_source: source.filter((part) => typeof part === 'string').join(' ') || 'as in the rule',
    false_alarms: [...stated, ...(needs_values ? [HAS_PLACEHOLDERS] : [])],
    text,
    credit: { author, licence, url },
  };
}

function fieldsOf(yaml: string): Record<string, unknown> {
  try {
    const rule: unknown = parse(yaml, { logLevel: 'error' });
    return isRecord(rule) ? rule : {};
  } catch {
    return {};
  }
}
