import {
  type AllowChange,
  getThreat,
  getWatchlist,
  listSources,
  type PrivateCountsReply,
  PrivateIndicatorsInput,
  type Purged,
  readInput,
  type SourceView,
  TaggingInput,
  type TaggingReply,
  type TagReply,
  type ThreatTriageReply,
  ValuesInput,
  type WatchlistReply,
} from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';
import { triageFields } from '../../audit/triage-fields.js';

export function watchlistOf({ data: { id, name, entries } }: WatchlistReply): Snapshot {
  return { id, name, fields: { name, entries } };
}

export async function storedWatchlist({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return watchlistOf(await bus.send(getWatchlist, { caller, id }));
}

export function triageOf({ data }: ThreatTriageReply): Snapshot {
  return { id: data.threat_id, fields: triageFields(data) };
}

export async function storedTriage({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  const { data } = await bus.send(getThreat, { caller, id });
  return { id: data.id, name: `${data.id}: ${data.title}`, fields: triageFields(data.triage) };
}

export function addedIndicators({ data }: PrivateCountsReply, { body }: AuditedRequest): Snapshot {
  const { added, changed } = data;
  const values = readInput(PrivateIndicatorsInput, body).indicators?.map(({ value }) => value);
  const summary = `Private indicators added: ${added}. Changed: ${changed}.`;
  return { summary, fields: { added, changed, values } };
}

export function removedIndicators(_: PrivateCountsReply, { body }: AuditedRequest): Snapshot {
  const { values } = readInput(ValuesInput, body);
  return { summary: 'Private indicators were removed.', fields: { removed: values } };
}

export function taggedIndicators({ data }: TaggingReply, { body }: AuditedRequest): Snapshot {
  const { values, add, remove } = readInput(TaggingInput, body);
  const summary = `Tags put on indicators: ${data.added}. Taken off: ${data.removed}.`;
  return { summary, fields: { values, tags_added: add, tags_removed: remove } };
}

export function tagOf({ data: { tag, indicators } }: TagReply): Snapshot {
  return { id: tag, name: tag, fields: { indicators } };
}

export function sourceOf({ id, name, status, redistribute }: SourceView): Snapshot {
  return { id, name, fields: { paused: status === 'paused', redistribute } };
}

export async function storedSource({ bus, id }: AuditedRequest): Promise<Snapshot> {
  const source = (await bus.send(listSources, null)).data.items.find((each) => each.id === id);
  return source ? sourceOf(source) : {};
}

export function purgeOf({ removed }: Purged, { id }: AuditedRequest): Snapshot {
  return { summary: `The admin purged ${id}. Records removed: ${removed}.` };
}

export function allowed({ id, value }: AllowChange): Snapshot {
  return { id, name: value, summary: `The admin put ${value} on the allow-list.` };
}

export function disallowed({ id, value }: AllowChange): Snapshot {
  return { id, name: value, summary: `The admin took ${value} off the allow-list.` };
}
