import type { Analysis } from '#code-analysis';

/** A kind of file that the command can scan. */
export interface FileKind {
  /** Whether a file of this name is of the kind. `path` has forward slashes. */
  claims(path: string): boolean;
  scan(path: string, text: string): Promise<Analysis>;
  close?(): Promise<void>;
}
