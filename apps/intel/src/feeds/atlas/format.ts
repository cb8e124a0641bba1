import type { AiThreatType } from '#contracts';
import type { Level } from '#scoring';
import { BadFile } from '../../files/bad-file.js';
import { parseYaml, wholeText } from '../../files/whole.js';
import { BadRecord } from '../../records/bad-record.js';
import { type Document, documents } from '../../records/document.js';
import {
  type Fields,
  fieldsOf,
  objectsOf,
  proseOf,
  required,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import { type FeedFormat, NOT_AGAINST_AI, readKind } from '../common/feed-format.js';

/** By a technique's name, with its parent's. The first that fits decides. */
const TYPES: [AiThreatType, RegExp][] = [
  ['agent_threat', /\bAgent(ic)?\b/],
  ['prompt_attack', /Prompt|\bLLM\b|\bRAG\b|Retrieval|Hallucinat/],
  ['model_advisory', /\b(AI|ML)\b|Model|Training|Adversarial|Dataset|Deepfake/],
];

/** ATLAS rates no severity, but says whether attackers, researchers or nobody has done it. */
const SEVERITIES = new Map<string | undefined, Level>([
  ['realized', 'HIGH'],
  ['incident', 'HIGH'],
  ['feasible', 'LOW'],
]);

/** The layouts of versions 5 and 6. Version 6 keys its entries by id, and keeps their links apart. */
export const atlasYaml: FeedFormat = {
  name: 'MITRE ATLAS',

  recognises: (head) => /^(matrices|tactics):/m.test(head) && /\bid: AML\.TA\d{4}/.test(head),

  async *read(file, skip, { warn }) {
    const atlas = fieldsOf(parseYaml(await wholeText(file)));
    const techniques = [atlas, ...objectsOf(atlas.matrices)].flatMap((one) =>
      entriesOf(one.techniques),
    );
    const cases = entriesOf(atlas['case-studies']);
    if (techniques.length === 0 || cases.length === 0)
      throw new BadFile('it is cut short: it lacks the techniques or the case studies');

    const names = new Map(techniques.map(({ id, name }) => [textOf(id), textOf(name) ?? '']));
    const titleOf = (id: string): string => {
      const parent = names.get(id.replace(/\.\d{3}$/, ''));
      return parent && /\.\d{3}$/.test(id) ? `${parent}: ${names.get(id)}` : (names.get(id) ?? '');
    };
    const usedIn = (study: Fields): string[] => {
      const { employs } = fieldsOf(fieldsOf(atlas.relationships)[String(study.id)]);
      return textsOf(
        objectsOf(study.procedure ?? employs).map((step) => step.technique ?? step.target),
      );
    };
    const records = [
      ...readKind('techniques', techniques, (one) => readTechnique(one, titleOf(String(one.id))), {
        skip,
        warn,
      }),
      ...readKind('case studies', cases, (one) => readCase(one, usedIn(one).map(titleOf)), {
        skip,
        warn,
      }),
    ];
    const dates = [...techniques, ...cases].flatMap(
      (one) => timeOf(one.modified_date ?? one['modified-date']) ?? [],
    );
    const asOf = dates.sort().at(-1);
    yield documents(
      'atlas',
      'ai-entry',
      records.map((record) => ({ ...record, asOf })),
    );
  },
};

function entriesOf(value: unknown): Fields[] {
  return objectsOf(Array.isArray(value) ? value : Object.values(fieldsOf(value)));
}

function typeOf(titles: string[]): AiThreatType | undefined {
  return TYPES.find(([, pattern]) => titles.some((title) => pattern.test(title)))?.[0];
}

function idOf({ id }: Fields): string {
  return required(/^AML\.(T|CS)[\d.]+$/.exec(textOf(id) ?? '')?.[0], 'ATLAS id');
}

function readTechnique(technique: Fields, title: string): Document<'ai-entry'> {
  const [id, type] = [idOf(technique), typeOf([title])];
  if (!type) throw new BadRecord(NOT_AGAINST_AI);
  return {
    id,
    body: {
      type,
      title: required(textOf(title), 'name'),
      summary: proseOf(technique.description, 1000) ?? '',
      severity: SEVERITIES.get(textOf(technique.maturity)?.toLowerCase()) ?? 'MEDIUM',
      published: required(timeOf(technique.created_date ?? technique['created-date']), 'date'),
      url: `https://atlas.mitre.org/techniques/${id}`,
    },
  };
}

function readCase(study: Fields, techniques: string[]): Document<'ai-entry'> {
  const id = idOf(study);
  return {
    id,
    body: {
      type: typeOf(techniques) ?? 'model_advisory',
      title: required(textOf(study.name), 'name'),
      summary: proseOf(study.summary ?? study.description, 1000) ?? '',
      severity:
        SEVERITIES.get(textOf(study['case-study-type'] ?? study.type)?.toLowerCase()) ?? 'MEDIUM',
      published: required(
        timeOf(study['start-date'] ?? study.date ?? study['incident-date']),
        'date',
      ),
      url: `https://atlas.mitre.org/studies/${id}`,
    },
  };
}
