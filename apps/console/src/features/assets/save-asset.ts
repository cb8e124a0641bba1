import { write } from '../../api/cache';
import { call } from '../../api/request';
import type { Reply } from '../../api/types';
import type { Upload } from '../lockfiles/lockfiles';
import type { Typed } from './typed-components';
import { type AssetInput, type Component, componentKey } from './types';

const EDIT = 'PATCH /api/ai-security/assets/{id}';

type Saved = Reply<typeof EDIT>;

export interface ComponentEdit {
  upload?: Upload;
  typed: Typed[];
  /** By `componentKey`. */
  removed: Set<string>;
}

/** The API replaces the whole list, so the rest goes back as it came, with file, line and path. */
function editedList(current: Component[], edit: ComponentEdit): AssetInput['components'] {
  const uploaded = new Set(edit.upload?.files.map(({ path }) => path));
  const kept = current.filter(
    (one) => uploaded.has(one.file ?? '') || !edit.removed.has(componentKey(one)),
  );
  // Of two equal components the API keeps the first, which must be the one that has a file.
  return [...kept, ...edit.typed] as AssetInput['components'];
}

/**
 * Registers an asset, or edits the one with `id`. A request takes files or a list, so both together
 * take two, and `onStored` hears of the first in case the second fails.
 */
export async function saveAsset(
  id: string | undefined,
  details: AssetInput,
  edit: ComponentEdit,
  onStored: (id: string) => void,
): Promise<Saved> {
  const send = (components: AssetInput['components']): Promise<Saved> => {
    const body = { ...details, components };
    return id
      ? write(EDIT, { path: { id }, body })
      : write('POST /api/ai-security/assets/register', { body });
  };
  if (edit.typed.length === 0 && edit.removed.size === 0) return send(edit.upload);
  if (!edit.upload) {
    // It is read again, so that what CI has uploaded since the form opened is not undone.
    const now = id ? await call('GET /api/ai-security/assets/{id}', { path: { id } }) : undefined;
    return send(editedList(now?.components ?? [], edit));
  }
  const first = await send(edit.upload);
  onStored(first.asset_id);
  const body = { components: editedList(first.components, edit) };
  const second = await write(EDIT, { path: { id: first.asset_id }, body });
  return { ...second, warnings: [...first.warnings, ...second.warnings] };
}
