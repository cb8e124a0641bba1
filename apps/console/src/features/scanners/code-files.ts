import type { CodeFile } from './types';

/** The limits of the API. */
const MAX_BYTES = 1024 * 1024;
const MAX_FILES = 500;

const SAMPLE_BYTES = 8192;
const NOT_THE_PROJECT = /(^|\/)(\.git|node_modules|\.venv|__pycache__)\//;

export interface Chosen {
  files: CodeFile[];
  /** Binary files, dependencies and git's own. */
  leftOut: number;
}

export const NOTHING_CHOSEN: Chosen = { files: [], leftOut: 0 };

/** From inside the folder that was chosen. A file that was chosen alone has only its name. */
const pathOf = (file: File): string => file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name;

/** Unlike `Blob.text`, a FileReader obeys a byte order mark. */
function textOf(blob: Blob, name: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () =>
      reject(new Error(`${name} cannot be read. If it is a folder, use “Choose a folder”.`));
    reader.readAsText(blob);
  });
}

async function textFilesOf(files: File[]): Promise<File[]> {
  const own = files.filter((file) => !NOT_THE_PROJECT.test(pathOf(file)));
  const samples = await Promise.all(
    own.map((file) => textOf(file.slice(0, SAMPLE_BYTES), file.name)),
  );
  return own.filter((_, at) => !samples[at]?.includes('\0'));
}

/** A file replaces an earlier one of the same path. Past a limit, nothing is added. */
export async function withFiles(chosen: Chosen, added: File[]): Promise<Chosen> {
  const texts = await textFilesOf(added);
  const paths = new Set(texts.map(pathOf));
  const kept = chosen.files.filter(({ path }) => !paths.has(path));
  const { size } = new Blob([...kept.map(({ code }) => code), ...texts]);
  const total = kept.length + texts.length;
  if (size > MAX_BYTES || total > MAX_FILES) {
    throw new Error(
      `That makes ${total} files with ${Math.ceil(size / 1024)} KB, and a scan here takes ${MAX_FILES} with 1 MB. Use “bartizan scan” for a whole project.`,
    );
  }
  const read = await Promise.all(
    texts.map(async (file) => ({ path: pathOf(file), code: await textOf(file, file.name) })),
  );
  return { files: [...kept, ...read], leftOut: chosen.leftOut + added.length - texts.length };
}
