import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { ROOT, run } from '#testing/servers/process.js';

export const CHART = join(ROOT, 'k8s/bartizan');
export const NAMESPACE = 'restricted';

const IMAGE = { image: { repository: 'registry.example.com/bartizan' } };

/** The chart's objects for these values. */
export function render(values) {
  const args = ['template', 'bartizan', CHART, '--namespace', NAMESPACE, '--values', '-'];
  const text = run('helm', args, { input: JSON.stringify({ ...IMAGE, ...values }) });
  const documents = parseAllDocuments(text);
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw error;
  return documents.map((document) => document.toJS()).filter(Boolean);
}

export function podTemplates(objects) {
  return objects.flatMap(({ spec }) => spec.template ?? []);
}
