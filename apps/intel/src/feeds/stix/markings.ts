import { type Fields, fieldsOf, objectsOf, textOf, textsOf } from '../../records/field-readers.js';
import {
  type Marking,
  markingIn,
  markingOfField,
  strictest,
  TLP_MARKINGS,
} from '../../records/tlp.js';

const id = (uuid: string): string => `marking-definition--${uuid}`;

/** Bundles refer to these without defining them. */
const WELL_KNOWN: [string, Marking | undefined][] = [
  ...Object.entries(TLP_MARKINGS).map(([level, ref]): [string, Marking] => [ref, level as Marking]),
  [id('613f2e26-407d-48c7-9eca-b8e91df99dc9'), undefined], // WHITE
  // The rest of TLP 2.0.
  [id('94868c89-83c2-464b-929b-a1a8aa3c8487'), undefined], // CLEAR
  [id('bab4a63c-aed9-4cf5-a766-dfca5abac2bb'), 'green'],
  [id('55d920b0-5e8b-4f79-9ee9-91f868d9b421'), 'amber'],
  [id('e828b379-4e03-4974-9ac4-e53a884c97c1'), 'red'],
  [id('fa42a846-8d90-4e51-bc29-71d5b4802168'), undefined], // ATT&CK's copyright
];

/** What an object says of its own marking, which may name definitions that come later. */
export interface Marked {
  refs: string[];
  stated?: Marking;
}

/** A marking on any part of an object counts for all of it. */
export function markedOf(object: Fields): Marked {
  const granular = objectsOf(object.granular_markings).map(({ marking_ref }) => marking_ref);
  return {
    refs: [...textsOf(object.object_marking_refs), ...textsOf(granular)],
    stated: markingIn([textOf(object.name), textOf(object.description), ...textsOf(object.labels)]),
  };
}

/** The marking definitions of one bundle. */
export class StixMarkings {
  private readonly byId = new Map(WELL_KNOWN);

  define(object: Fields): void {
    const ref = textOf(object.id) ?? '';
    if (!this.byId.has(ref)) this.byId.set(ref, readDefinition(object));
  }

  of(marked: Marked[]): Marking | undefined {
    const defined = (ref: string): Marking | undefined =>
      this.byId.has(ref) ? this.byId.get(ref) : 'unreadable';
    return strictest(marked.flatMap(({ refs, stated }) => [stated, ...refs.map(defined)]));
  }
}

function readDefinition({
  name,
  definition_type,
  definition,
  extensions,
}: Fields): Marking | undefined {
  const parts = [definition, ...Object.values(fieldsOf(extensions))].map(fieldsOf);
  const level = textsOf(parts.map(({ tlp, tlp_2_0 }) => tlp ?? tlp_2_0))[0];
  if (level) return markingOfField(level);
  const texts = textsOf([name, ...parts.flatMap((part) => Object.values(part))]);
  // A statement is a copyright or a licence, and PAP limits what is done with a value, not who sees it.
  const restrictsNobody =
    /^(statement|pap)$/i.test(textOf(definition_type) ?? '') || /^pap:/i.test(texts[0] ?? '');
  return restrictsNobody ? markingIn(texts) : markingOfField(texts.join(' ') || 'unnamed');
}
