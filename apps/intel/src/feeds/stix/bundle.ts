import type { IndicatorLink } from '#contracts';
import { BadFile } from '../../files/bad-file.js';
import { BadRecord } from '../../records/bad-record.js';
import type { Batch } from '../../records/batch.js';
import { documents } from '../../records/document.js';
import {
  addTo,
  type Fields,
  objectsOf,
  techniqueIdOf,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { isShareable } from '../../records/tlp.js';
import { NO_VERDICT, OTHER_TYPE, readOrSkip, type Skip } from '../common/feed-format.js';
import {
  confidenceOf,
  indicatorBatches,
  linkTo,
  referenceOf,
  tagsOf,
  toRecord,
} from '../common/indicator-parts.js';
import { galaxyLinks, isPlainTag, reportProfiles, titleLinks } from '../common/report-parts.js';
import { type Marked, markedOf, StixMarkings } from './markings.js';
import { observablesIn } from './pattern.js';

/** Links can come before or after what they join, so a bundle is held until its end. */
const MAX_OBJECTS = 2_000_000;

const OBSERVABLE_TYPE = /^(ipv[46]-addr|domain-name|url|file)$/;

interface Held {
  id: string;
  marked: Marked;
  records: IndicatorRecord[];
}

interface StixReport {
  id: string;
  title: string;
  labels: string[];
  marked: Marked;
  holds: string[];
}

/** Gathers the indicators of a STIX 2.0 or 2.1 bundle with what it links to them. */
export class StixBundle {
  private readonly indicators: Held[] = [];
  private readonly reports: StixReport[] = [];
  private readonly subjects = new Map<string, { marked: Marked; links: IndicatorLink[] }>();
  private readonly related = new Map<string, { marked: Marked; to: string }[]>();
  private readonly markings = new StixMarkings();
  private objects = 0;

  constructor(private readonly skip: Skip) {}

  add(object: Fields): void {
    if (++this.objects > MAX_OBJECTS) throw new BadFile(`it has over ${MAX_OBJECTS} STIX objects`);
    const id = textOf(object.id) ?? '';
    const marked = markedOf(object);
    const skip: Skip = (reason) =>
      this.skip(reason, textOf(object.pattern ?? object.value ?? object.name) ?? id);
    if (object.type === 'indicator') {
      const records = readOrSkip(() => readIndicator(object), skip);
      if (records) this.indicators.push({ id, marked, records });
    } else if (object.type === 'report') {
      const [title = '', labels] = [textOf(object.name), textsOf(object.labels)];
      this.reports.push({
        id,
        title,
        labels,
        marked,
        holds: textsOf(object.object_refs, Infinity),
      });
    } else if (object.type === 'relationship') {
      this.relate(object, marked);
    } else if (object.type === 'marking-definition') {
      this.markings.define(object);
    } else if (OBSERVABLE_TYPE.test(String(object.type))) {
      skip(NO_VERDICT);
    } else if (object.revoked !== true) {
      this.subjects.set(id, { marked, links: subjectOf(object) });
    }
  }

  async *batches(source: string): AsyncGenerator<Batch> {
    const contexts = this.reports.map((report) => ({ report, links: this.linksOfReport(report) }));
    const holders = new Map<string, typeof contexts>();
    for (const context of contexts) {
      for (const id of context.report.holds) addTo(holders, id, context);
    }
    const complete = ({ id, marked, records }: Held): IndicatorRecord[] => {
      const within = holders.get(id) ?? [];
      const related = this.shareable(this.related.get(id) ?? []).map(({ to }) => to);
      const links = [
        ...this.linksTo(related, 'relationship'),
        ...within.flatMap((one) => one.links),
      ];
      const tlp = this.markings.of([marked, ...within.map(({ report }) => report.marked)]);
      return records.map((record) =>
        toRecord(record, {
          ...record,
          title: within[0]?.report.title || undefined,
          tlp,
          links: [...(record.links ?? []), ...links],
        }),
      );
    };
    yield* indicatorBatches(source, this.indicators, complete, this.skip);
    yield documents(
      source,
      'profile',
      this.shareable(this.reports).flatMap((report) =>
        reportProfiles(report.id, this.linksOfReport(report)),
      ),
    );
  }

  /** What a restricted object says must not reach other accounts through one that is not. */
  private shareable<Item extends { marked: Marked }>(items: Item[]): Item[] {
    return items.filter(({ marked }) => isShareable(this.markings.of([marked])));
  }

  private relate(
    { relationship_type: type, source_ref, target_ref, revoked }: Fields,
    marked: Marked,
  ): void {
    const [from, to] = [textOf(source_ref), textOf(target_ref)];
    if (!from?.startsWith('indicator--') || !to || revoked === true) return;
    if (type === 'indicates' || type === 'related-to') addTo(this.related, from, { marked, to });
  }

  private linksTo(ids: string[], basis: IndicatorLink['basis']): IndicatorLink[] {
    const subjects = this.shareable(ids.flatMap((id) => this.subjects.get(id) ?? []));
    return subjects.flatMap(({ links }) => links).map((link) => ({ ...link, basis }));
  }

  private linksOfReport({ title, labels, holds }: StixReport): IndicatorLink[] {
    const links = [...galaxyLinks(labels, 'report'), ...this.linksTo(holds, 'report')];
    const all = [...titleLinks(title, labels, links), ...links];
    return all.sort((a, b) => Number(a.kind === 'technique') - Number(b.kind === 'technique'));
  }
}

function readIndicator(object: Fields): IndicatorRecord[] {
  const { pattern, pattern_type: language = 'stix' } = object;
  if (language !== 'stix' || typeof pattern !== 'string') throw new BadRecord(OTHER_TYPE);
  const labels = textsOf(object.labels);
  // MISP exports the link to the write-up as an indicator too.
  if (labels.includes('misp:category="External analysis"') && pattern.includes('url:')) {
    throw new BadRecord('a link to an analysis');
  }
  const report = {
    firstSeen: timeOf(object.valid_from) ?? timeOf(object.created),
    lastSeen: timeOf(object.valid_from),
    modified: timeOf(object.modified),
    validUntil: timeOf(object.valid_until),
    confidence: confidenceOf(object.confidence),
    inert: whyInert(object, labels),

    reference: referenceOf(objectsOf(object.external_references).find(({ url }) => url)?.url),
    tags: tagsOf(labels.filter(isPlainTag)),
    links: galaxyLinks(labels, 'field'),
  };
  return observablesIn(pattern).map((observable) => toRecord(observable, report));
}

function whyInert(object: Fields, labels: string[]): IndicatorRecord['inert'] {
  if (object.revoked === true) return 'revoked';
  const all = [...labels, ...textsOf(object.indicator_types)];
  const isContext = all.some((label) => /^(misp:to_ids="false"|benign)$/i.test(label));
  return isContext ? 'not for detection' : undefined;
}

/** What an indicator would be linked to, if it pointed to this object. */
function subjectOf(object: Fields): IndicatorLink[] {
  const ids = [object.name, ...objectsOf(object.external_references).map((one) => one.external_id)];
  switch (object.x_misp_type ?? object.type) {
    case 'malware':
    case 'tool': {
      const words = [object.name, ...textsOf(object.malware_types), ...textsOf(object.labels)];
      const isRansomware = words.some((word) => /(^| )ransomware$/i.test(textOf(word) ?? ''));
      return [
        ...linkTo('malware', object.name),
        ...(isRansomware ? linkTo('ransomware', object.name) : []),
      ];
    }
    case 'intrusion-set':
    case 'threat-actor':
      return linkTo('actor', object.x_misp_value ?? object.name);
    case 'vulnerability':
      return [object.x_misp_value, ...ids].flatMap((id) => linkTo('cve', id)).slice(0, 1);
    case 'attack-pattern':
      return linkTo('technique', ids.map(techniqueIdOf).find(Boolean));
    default:
      return [];
  }
}
