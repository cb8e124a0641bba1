import type { Technique } from '#contracts';
import { type Document, type DocumentBatch, documents } from '../../records/document.js';
import {
  addTo,
  type Fields,
  objectsOf,
  proseOf,
  required,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import { type Origin, readKind, type Skip } from '../common/feed-format.js';
import { referenceOf } from '../common/indicator-parts.js';

interface Entry {
  type: string;
  /** Such as T1190. */
  id: string;
  name: string;
  description: string;
  url: string;
  retired: boolean;
  extorts: boolean;
  aliases: string[];
  platforms: string[];
  /** Of a technique its tactics' short names, and of a tactic its own. */
  phases: string[];
}

interface Edge {
  other: string;
  advice?: string;
}

const PROFILE_TYPES = new Map<string, 'actor' | 'malware'>([
  ['intrusion-set', 'actor'],
  ['malware', 'malware'],
  ['tool', 'malware'],
]);

const KINDS = new Map([
  ['attack-pattern', 'techniques'],
  ['intrusion-set', 'groups'],
  ['malware', 'malware families'],
  ['tool', 'tools'],
]);

/** Collects a release, so that each technique can be stored with its tactics and mitigations. */
export class AttackRelease {
  private readonly entries = new Map<string, Entry>();
  private readonly uses = new Map<string, Edge[]>();
  private readonly mitigatedBy = new Map<string, Edge[]>();
  private readonly tacticOrder: string[] = [];
  /** By kind, whether each object could be read. */
  private readonly tried = new Map<string, (Entry | null)[]>();
  /** A technique changes with its relationships too, so all count as of the release's date. */
  private asOf?: string;

  add(object: Fields): void {
    const modified = timeOf(object.modified);
    if (modified && modified > (this.asOf ?? '')) this.asOf = modified;
    const retired = object.revoked === true || object.x_mitre_deprecated === true;
    if (object.type === 'x-mitre-matrix' && !retired)
      this.tacticOrder.push(...textsOf(object.tactic_refs));
    if (object.type === 'relationship' && !retired) this.relate(object);
    const entry = readEntry(object, retired);
    if (entry) this.entries.set(textOf(object.id) ?? '', entry);
    const kind = KINDS.get(String(object.type));
    if (kind && !retired) addTo(this.tried, kind, entry);
  }

  countUnread(skip: Skip, { warn }: Origin): void {
    for (const [kind, entries] of this.tried) {
      readKind(kind, entries, (entry) => required(entry ?? undefined, 'id or name'), {
        skip,
        warn,
      });
    }
  }

  batches(): DocumentBatch[] {
    const { asOf } = this;
    const all = [...this.entries];
    const tactics = all
      .filter(([, { type, retired }]) => type === 'x-mitre-tactic' && !retired)
      .map(([ref, { id, name, phases }]) => ({
        id,
        name,
        shortname: phases[0] ?? '',
        order: this.tacticOrder.indexOf(ref),
      }))
      .sort((a, b) => a.order - b.order);
    // A retired mitigation or copy can bear the id of a live entry, which must then win.
    const liveIds = new Set(all.flatMap(([, { id, retired }]) => (retired ? [] : id)));
    const current = all.filter(([, { id, retired }]) => !retired || !liveIds.has(id));
    const techniques = current.flatMap(([ref, entry]): Document<'technique'>[] =>
      entry.type === 'attack-pattern'
        ? [{ id: entry.id, asOf, body: entry.retired ? null : this.technique(ref, entry, tactics) }]
        : [],
    );
    const profiles = current.flatMap(([ref, entry]) => this.profile(ref, entry) ?? []);
    return [documents('attack', 'technique', techniques), documents('attack', 'profile', profiles)];
  }

  private relate({ relationship_type: type, source_ref, target_ref, description }: Fields): void {
    const [from = '', to = ''] = [textOf(source_ref), textOf(target_ref)];
    if (type === 'uses' && to.startsWith('attack-pattern')) addTo(this.uses, from, { other: to });
    if (type === 'mitigates')
      addTo(this.mitigatedBy, to, { other: from, advice: proseOf(description, 600) });
  }

  private live(edges: Edge[] = []): (Entry & Edge)[] {
    const found = edges.flatMap((edge) => {
      const entry = this.entries.get(edge.other);
      return entry && !entry.retired ? { ...entry, ...edge } : [];
    });
    return found.sort((a, b) => a.id.localeCompare(b.id));
  }

  private technique(ref: string, entry: Entry, tactics: Technique['tactics']): Technique {
    const { id, name, description, url, platforms, phases } = entry;
    return {
      ...{ id, name, description, url, platforms },
      tactics: tactics.filter(({ shortname }) => phases.includes(shortname)),
      mitigations: this.live(this.mitigatedBy.get(ref)).map((mitigation) => ({
        id: mitigation.id,
        name: mitigation.name,
        advice: mitigation.advice ?? mitigation.description,
      })),
    };
  }

  private profile(ref: string, entry: Entry): Document<'profile'> | null {
    const { id, name, aliases, description, url, extorts, retired } = entry;
    const type = PROFILE_TYPES.get(entry.type);
    if (!type) return null;
    const techniques = this.live(this.uses.get(ref)).map((technique) => technique.id);
    const body = { type, name, aliases: [...aliases, id], description, url, extorts, techniques };
    return { id, asOf: this.asOf, body: retired ? null : body };
  }
}

function readEntry(object: Fields, retired: boolean): Entry | null {
  const own = objectsOf(object.external_references).find(
    ({ source_name }) => source_name === 'mitre-attack',
  );
  const [id, name] = [textOf(own?.external_id), textOf(object.name)];
  if (!id || !name) return null;
  const description = proseOf(object.description, 1000) ?? '';
  const phases = objectsOf(object.kill_chain_phases).map(({ phase_name }) => phase_name);
  return {
    ...{ id, name, description, retired },
    type: textOf(object.type) ?? '',
    url: referenceOf(own?.url) ?? 'https://attack.mitre.org/',
    extorts: /ransom/i.test(description),
    aliases: textsOf(object.aliases ?? object.x_mitre_aliases),
    platforms: textsOf(object.x_mitre_platforms),
    phases: textsOf([object.x_mitre_shortname, ...phases]),
  };
}
