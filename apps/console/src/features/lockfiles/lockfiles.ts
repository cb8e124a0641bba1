import type { FormValues } from '../../ui/form-values';

/** The API takes a body of 5 MiB, and base64 adds a third. */
const MAX_BYTES = 3_700_000;
const MAX_FILES = 100;

export const KEEP_OTHER_FILES = 'keep_other_files';

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 100_000) / 10} MB`;

export const SIZE_LIMIT = megabytes(MAX_BYTES);

export type Upload = {
  files: { path: string; base64: string }[];
  keep: 'listed' | 'other_files';
};

/** Why these files cannot be sent together. */
export function problemWith(files: File[]): string | undefined {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const twin = files.find(({ name }, at) => files.findIndex((one) => one.name === name) < at);
  const instead = 'Send them with “bartizan audit --upload” instead.';
  if (size > MAX_BYTES)
    return `These files have ${megabytes(size)}, and an upload takes ${SIZE_LIMIT}. ${instead}`;
  if (files.length > MAX_FILES) return `An upload takes ${MAX_FILES} files. ${instead}`;
  return (
    twin &&
    `Two files are called ${twin.name}, and a browser does not tell their folders. Remove one, or send both with “bartizan audit --upload”.`
  );
}

/** The bytes go as they are, so that the server decodes a file as the command does. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = () =>
      reject(
        new Error(`${file.name} cannot be read. It is a folder, or changed after it was chosen.`),
      );
    reader.readAsDataURL(file);
  });
}

export async function uploadOf(files: File[], values: FormValues): Promise<Upload> {
  const problem = files.length === 0 ? 'Choose a lockfile or an SBOM.' : problemWith(files);
  if (problem) throw new Error(problem);
  return {
    files: await Promise.all(
      files.map(async (file) => ({ path: file.name, base64: await base64Of(file) })),
    ),
    keep: values.checked(KEEP_OTHER_FILES) ? 'other_files' : 'listed',
  };
}
