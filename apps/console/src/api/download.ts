import { type RequestOptions, send } from './request';
import type { Input, Route } from './types';

export function saveFile(name: string, content: Blob | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  // The browser reads it after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A plain link cannot carry the token, so the file is fetched and then handed to the browser. */
export async function download<R extends Route>(
  route: R,
  input: Input<R>,
  fallbackName: string,
  options?: RequestOptions,
): Promise<void> {
  const response = await send(route, input, options);
  const disposition = response.headers.get('content-disposition') ?? '';
  const [, encoded] = /filename\*=UTF-8''(.+)/.exec(disposition) ?? [];
  const name = encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
  saveFile(name ?? fallbackName, await response.blob());
}
