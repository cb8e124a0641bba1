import { type ReactNode, useState } from 'react';
import { write } from '../../api/cache';
import { hasCode, invalidField } from '../../api/error';
import type { Reply } from '../../api/types';
import { Button } from '../../ui/button';
import { TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { number } from '../../ui/format';
import { Notice } from '../../ui/states';
import { Bullets } from '../../ui/text';
import { toast } from '../../ui/toasts';

export const ADD = 'POST /api/v1/intel/iocs/private';

type Counts = Reply<typeof ADD>['data'];

const summaryOf = ({ added, changed, unchanged }: Counts): string =>
  `${number(added)} added, ${number(changed)} changed, ${number(unchanged)} unchanged.`;

function remarksOn({
  skipped,
  skipped_rows = [],
  unused_columns,
  warnings = [],
}: Counts): string[] {
  return [
    ...Object.entries(skipped).map(([why, amount]) => `${number(amount)} skipped: ${why}.`),
    ...skipped_rows.map(({ row, reason }) => `“${row}”: ${reason}.`),
    ...(unused_columns ? [`Columns not used: ${unused_columns.join(', ')}.`] : []),
    ...warnings.map((warning) => `Note: ${warning}.`),
  ];
}

/** The first bytes of gzip and of zip. */
const ARCHIVE_STARTS = ['\x1f', 'PK\x03\x04'];

async function isArchive(file: File): Promise<boolean> {
  const head = await file.slice(0, 4).text();
  return ARCHIVE_STARTS.some((start) => head.startsWith(start));
}

async function send(values: FormValues): Promise<Counts> {
  const [file, csv] = [values.file('file'), values.exact('csv')];
  if (Boolean(file.name) === Boolean(csv.trim()))
    throw invalidField(
      'csv',
      file.name ? 'must be empty if you choose a file' : 'or a file must be given',
    );
  if (await isArchive(file)) throw invalidField('file', 'is compressed. Unpack it first');
  const content = file.name ? { file } : { body: { csv } };
  try {
    return (await write(ADD, { query: { tag: values.list('tag') }, ...content })).data;
  } catch (error) {
    // The API has one name for the text and the file.
    const [fault] = (hasCode(error, 'VALIDATION_ERROR') && error.details.fields) || [];
    throw file.name && fault?.field === 'csv' ? invalidField('file', fault.message) : error;
  }
}

/** It stays open to say what was not added. */
export function AddForm({ onDone }: { onDone: () => void }): ReactNode {
  const [result, setResult] = useState<Counts>();
  async function add(values: FormValues): Promise<void> {
    const counts = await send(values);
    if (remarksOn(counts).length > 0) return setResult(counts);
    toast(summaryOf(counts));
    onDone();
  }
  return (
    <Form submit="Add" onSubmit={add} actions={result && <Button onClick={onDone}>Done</Button>}>
      <TextArea
        name="csv"
        label="Indicators"
        code
        rows={9}
        placeholder={'203.0.113.5\nevil[.]example'}
        hint="One to a line, or a table, JSON, STIX or a MISP event. Up to 10,000."
      />
      <TextField
        name="file"
        label="File"
        type="file"
        hint="Instead of the text, in any of those forms. Up to 4 MiB."
      />
      <TextField name="tag" label="Tags" hint="Optional, with commas between them." />
      {result && (
        <Notice tone="medium">
          <strong>{summaryOf(result)}</strong>
          <Bullets items={remarksOn(result)} />
        </Notice>
      )}
    </Form>
  );
}
