// Reads the output of `git log --patch` as it comes, one hunk at a time.
import { MAX_CODE_BYTES } from '#code-analysis';

/** The lines of a hunk as they are after the commit. */
export interface Hunk {
  commit: string;
  path: string;
  firstLine: number;
  lines: string[];
  isAdded: boolean[];
  /** One of its lines was too long to read to its end. */
  isCut: boolean;
}

/** Only a line feed ends a line of a patch, and a line of a binary file can have any length. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of chunks) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [rest.length > MAX_CODE_BYTES ? rest : rest + first, ...others];
    rest = lines.pop() ?? '';
    yield lines;
  }
}

/** Git quotes a name that holds a quote or a control character, and ends one with spaces in a tab. */
function pathOf(header: string): string {
  const name = header.slice('+++ '.length).replace(/\t$/, '');
  const unquoted = name.startsWith('"')
    ? name.slice(1, -1).replace(/\\(.)/g, (_, one: string) => ({ t: '\t', n: '\n' })[one] ?? one)
    : name;
  return unquoted.slice('b/'.length);
}

const HUNK_HEADER = /^(@@+) [-\d, ]+\+(\d+)/;
/** A long hunk is handed on in pieces, which share enough lines to hold a private key. */
const OVERLAP_LINES = 120;

class PatchReader {
  private commit = '';
  private path = '';
  private hunk?: Hunk;
  private size = 0;
  /** The hunk of a merge marks each line once for each parent. */
  private marks = 1;

  /** Gives the hunk that this line completes. */
  read(line: string): Hunk | undefined {
    const { hunk } = this;
    if (hunk && /^([ +\\-]|$)/.test(line)) return this.add(hunk, line);
    this.hunk = undefined;
    const [, ats, firstLine] = HUNK_HEADER.exec(line) ?? [];
    if (ats) {
      const { commit, path } = this;
      this.hunk = {
        commit,
        path,
        firstLine: Number(firstLine),
        lines: [],
        isAdded: [],
        isCut: false,
      };
      [this.marks, this.size] = [ats.length - 1, 0];
    } else if (line.startsWith('commit ')) this.commit = line.slice('commit '.length);
    else if (line.startsWith('+++ ')) this.path = pathOf(line);
    return hunk;
  }

  private add(hunk: Hunk, line: string): Hunk | undefined {
    const marks = line.slice(0, this.marks);
    if (/[-\\]/.test(marks)) return undefined;
    hunk.lines.push(line.slice(this.marks).replace(/\r$/, ''));
    hunk.isAdded.push(/^\++$/.test(marks));
    hunk.isCut ||= line.length > MAX_CODE_BYTES;
    this.size += line.length + 1;
    if (this.size < MAX_CODE_BYTES) return undefined;
    const from =
      hunk.lines.length > 2 * OVERLAP_LINES ? hunk.lines.length - OVERLAP_LINES : hunk.lines.length;
    const [lines, isAdded] = [hunk.lines.slice(from), hunk.isAdded.slice(from)];
    this.hunk = { ...hunk, firstLine: hunk.firstLine + from, lines, isAdded, isCut: false };
    this.size = 0;
    return hunk;
  }
}

/** Each commit starts with a line `commit HASH`, and has no message. */
export async function* hunksOf(log: AsyncIterable<string>): AsyncGenerator<Hunk> {
  const reader = new PatchReader();
  for await (const lines of linesOf(log)) yield* lines.flatMap((line) => reader.read(line) ?? []);
  const last = reader.read('end');
  if (last) yield last;
}
