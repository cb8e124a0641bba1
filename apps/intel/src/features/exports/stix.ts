import type { Brand, Indicator, IndicatorLink } from '#contracts';
import { uuidOf } from '../../records/observable.js';
import { sourceInfo } from '../../records/source-catalogue.js';
import { TLP_MARKINGS } from '../../records/tlp.js';
import type { IndicatorWithView } from '../indicators/indicator-reads.js';
import { noteOf } from './csv.js';

export type StixObject = Record<string, unknown> & { id: string };

const PATHS = {
  domain: 'domain-name:value',
  url: 'url:value',
  md5: 'file:hashes.MD5',
  sha1: "file:hashes.'SHA-1'",
  sha256: "file:hashes.'SHA-256'",
};

/** A client need not know this one, so a bundle that uses it defines it, as OASIS does. */
export const AMBER_STRICT: StixObject = {
  type: 'marking-definition',
  spec_version: '2.1',
  id: TLP_MARKINGS['amber+strict'],
  created: '2022-10-01T00:00:00.000Z',
  name: 'TLP:AMBER+STRICT',
  extensions: {
    'extension-definition--60a3c5c5-0d10-413e-aab3-9e08dde9e88d': {
      extension_type: 'property-extension',
      tlp_2_0: 'amber+strict',
    },
  },
};

function stixPattern({ type, value }: Pick<Indicator, 'type' | 'value'>): string {
  const path = type === 'ip' ? `ipv${value.includes(':') ? 6 : 4}-addr:value` : PATHS[type];
  return `[${path} = '${value.replace(/[\\']/g, '\\$&')}']`;
}

function common({ row, view }: IndicatorWithView): Record<string, unknown> {
  return {
    spec_version: '2.1',
    created: row.createdAt.toISOString(),
    modified: row.changedAt.toISOString(),
    object_marking_refs: view.tlp ? [TLP_MARKINGS[view.tlp]] : undefined,
  };
}

export function stixIndicator(shown: IndicatorWithView): StixObject {
  const { view } = shown;
  const named = view.links.filter(({ kind }) => kind !== 'technique').map(({ name }) => name);
  const labels = [...new Set([...named, ...view.tags, ...(view.custom_tags ?? [])])];
  return {
    type: 'indicator',
    id: view.id,
    ...common(shown),
    name: view.value,
    description: noteOf(view) ?? undefined,
    indicator_types: ['malicious-activity'],
    pattern: stixPattern(view),
    pattern_type: 'stix',
    ...validity(view),
    confidence: view.confidence ?? undefined,
    labels: labels.length > 0 ? labels : undefined,
    external_references: view.sources.map(({ id, name, reference }) => ({
      source_name: name,
      description: `Licence: ${sourceInfo(id).licence}`,
      url: reference ? asUri(reference) : undefined,
    })),
  };
}

export function stixIdentity({ uuid, name, website, contact, ...times }: Brand): StixObject {
  const contacts = [contact, website].filter((each) => each !== null);
  return {
    type: 'identity',
    id: `identity--${uuid}`,
    spec_version: '2.1',
    created: times.createdAt,
    modified: times.updatedAt,
    name,
    identity_class: 'organization',
    contact_information: contacts.join(', ') || undefined,
  };
}

/** The object as JSON, under the account's identity if it has one. Source credits stay in it. */
export function stixJson(object: StixObject, brand: Brand | null): string {
  return JSON.stringify(brand ? { ...object, created_by_ref: `identity--${brand.uuid}` } : object);
}

/** STIX wants the end to be after the start, whatever a source has said. */
function validity({ first_seen, expires_at }: Indicator): Record<string, string | undefined> {
  if (expires_at === null || first_seen < expires_at) {
    return { valid_from: first_seen, valid_until: expires_at ?? undefined };
  }
  return {
    valid_from: new Date(Date.parse(expires_at) - 1).toISOString(),
    valid_until: expires_at,
  };
}

/** Browsers take characters in a URL that RFC 3986, and so the STIX schema, does not. */
function asUri(link: string): string | undefined {
  if (!URL.canParse(link)) return undefined;
  const { origin, pathname, search } = new URL(link);
  const strict = (pathname + search).replace(
    /[^\w\-.~!$&'()*+,;=:@/?%]|%(?![\da-f]{2})/gi,
    encodeURIComponent,
  );
  return /^https?:\/\/[\w.:-]+$/.test(origin) ? origin + strict : undefined;
}

/** These objects hold only a name and never change, so every export gives them this date. */
const FIXED_TIME = '2020-01-01T00:00:00.000Z';

function target({ kind, name }: IndicatorLink): StixObject {
  const make = (type: string, fields: object = {}): StixObject => ({
    type,
    id: `${type}--${uuidOf(`${kind} ${name}`)}`,
    spec_version: '2.1',
    created: FIXED_TIME,
    modified: FIXED_TIME,
    name,
    ...fields,
  });
  const citing = (source_name: string): object => ({
    external_references: [{ source_name, external_id: name }],
  });
  if (kind === 'cve') return make('vulnerability', citing('cve'));
  if (kind === 'technique') return make('attack-pattern', citing('mitre-attack'));
  return kind === 'malware' ? make('malware', { is_family: true }) : make('intrusion-set');
}

/** An indicator's relationships, each with the object that it points to. */
export function stixLinks(
  shown: IndicatorWithView,
): { relationship: StixObject; target: StixObject }[] {
  const byTarget = new Map(shown.view.links.map((link) => [`${link.kind} ${link.name}`, link]));
  return [...byTarget.values()].map((link) => {
    const object = target(link);
    const relationship = {
      type: 'relationship',
      id: `relationship--${uuidOf(`${shown.view.id} ${object.id}`)}`,
      ...common(shown),
      // STIX defines no "indicates" for a vulnerability.
      relationship_type: link.kind === 'cve' ? 'related-to' : 'indicates',
      description: `Source: ${sourceInfo(link.source).name}. Basis: ${link.basis}.`,
      source_ref: shown.view.id,
      target_ref: object.id,
    };
    return { relationship, target: object };
  });
}
