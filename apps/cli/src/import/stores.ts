import {
  ApiError,
  type ErrorBody,
  type ImportCounts,
  type Settled,
  settleImport,
  type SettleInput,
  writeImportBatch,
} from '#contracts';
import type { ImportSink } from '#intel-reader';
import { type Bus, messageOf, type RunningServer, StartError } from '#platform';

export interface Store extends ImportSink {
  settle(): Promise<Settled>;
}

/** Names at the end the sources that it wrote, as only then is their first import over. */
function storeOf(
  write: ImportSink['write'],
  settle: (input: SettleInput) => Promise<Settled>,
): Store {
  const sources = new Set<string>();
  return {
    write(batch) {
      sources.add(batch.source);
      return write(batch);
    },
    settle: () => settle({ sources: [...sources] }),
  };
}

export function localStore(bus: Bus): Store {
  return storeOf(
    ({ json }) => bus.send(writeImportBatch, json),
    (input) => bus.send(settleImport, input),
  );
}

/** Writes through the server that holds the embedded database. */
export function serverStore(server: RunningServer): Store {
  return storeOf(
    ({ json }) => post<ImportCounts>(server, '/api/admin/import/batches', `{"batch":${json}}`),
    (input) => post<Settled>(server, '/api/admin/import/settle', JSON.stringify(input)),
  );
}

async function post<Reply>(server: RunningServer, path: string, body: string): Promise<Reply> {
  const response = await fetch(server.url + path, {
    method: 'POST',
    headers: { 'x-api-key': server.token, 'content-type': 'application/json' },
    body,
  }).catch((error: Error) => {
    throw new StartError(
      `Lost the server at ${server.url} (${messageOf(error.cause ?? error)}). ` +
        'What was stored is kept: run the import again.',
    );
  });
  if (response.ok) return (await response.json()) as Reply;
  const { code, message } = (await response.json()) as ErrorBody;
  throw new ApiError(code, message);
}
