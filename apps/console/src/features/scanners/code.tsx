import type { ReactNode } from 'react';
import { call } from '../../api/request';
import type { Body } from '../../api/types';
import { SCANNER_TABS } from '../../navigation/navigation';
import { useDraft } from '../../state/drafts';
import { Button } from '../../ui/button';
import { CodeArea } from '../../ui/code-area';
import { Options } from '../../ui/fields';
import { Form } from '../../ui/form';
import { Card, Page } from '../../ui/page';
import { FilesField } from './code-files-field';
import { type Chosen, NOTHING_CHOSEN } from './code-files';
import { CodeResult } from './code-result';
import { EXAMPLE_CODE } from './examples';
import { LANGUAGES } from './languages';
import type { Scanned } from './types';

const ROUTE = 'POST /api/vibe-code/scan';

type Language = Body<typeof ROUTE>['language'];

export default function CodeScanner(): ReactNode {
  const [code, setCode] = useDraft('code', '');
  const [language, setLanguage] = useDraft('code language', '');
  const [chosen, setChosen] = useDraft<Chosen>('code files', NOTHING_CHOSEN);
  const { files } = chosen;
  const [scanned, setScanned] = useDraft<Scanned | null>('code scan', null);
  const isPasted = files.length === 0;

  async function scan(): Promise<void> {
    setScanned(null);
    const body = isPasted ? { code, language: (language || undefined) as Language } : { files };
    setScanned({
      files: isPasted ? [{ path: '', code }] : files,
      result: await call(ROUTE, { body }),
    });
  }

  const actions = (
    <>
      <select
        aria-label="Language"
        value={language}
        onChange={({ target }) => setLanguage(target.value)}
      >
        <option value="">Detect the language</option>
        <Options choices={LANGUAGES} />
      </select>
      {!code && (
        <Button look="quiet" onClick={() => setCode(EXAMPLE_CODE)}>
          Use an example
        </Button>
      )}
    </>
  );

  return (
    <Page title="Scanners" tabs={SCANNER_TABS}>
      <Card>
        <Form submit="Scan" needs={ROUTE} onSubmit={scan} actions={isPasted && actions}>
          {isPasted && (
            <CodeArea
              name="code"
              label="Code"
              required
              value={code}
              onChange={({ target }) => setCode(target.value)}
              placeholder="Paste one source file."
              hint="Up to 1 MB. It is analysed, and never run, stored or logged."
            />
          )}
          <FilesField chosen={chosen} onChange={setChosen} />
        </Form>
      </Card>
      {scanned && <CodeResult {...scanned} />}
    </Page>
  );
}
