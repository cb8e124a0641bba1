import { DOMParser, type Element, onErrorStopParsing } from '@xmldom/xmldom';
import { parse as parseToml, TomlError } from 'smol-toml';
import { type Fields, fieldsOf } from '../model/fields.js';
import type { Package } from '../model/package.js';

/** Its message says why, and completes "The file cannot be read: ". */
export class UnreadableFile extends Error {}

/** A package as a format gives it. The ecosystem and the file are filled in where it has none. */
export type Entry = Omit<Package, 'ecosystem'> & Partial<Package>;

export interface SourceFile {
  path: string;
  /** With Unix line ends. */
  text: string;
  /** The line of the next occurrence of a text. Call it in the order of the file. */
  lineOf(text: string): number | undefined;
  /** Another file, by its path from this one's folder. Null if there is none. */
  open(path: string): SourceFile | null;
  /** Says that a part of the file could not be read. */
  problem(message: string, line?: number): void;
  /** Says what the file cannot tell. */
  note(message: string): void;
}

export interface Format {
  /** Null for an SBOM, whose entries name their own. */
  ecosystem: string | null;
  /** Tested on the path, with forward slashes. */
  files: RegExp;
  /** Tells it by content, for a file with another name or none. */
  signature: RegExp;
  read(file: SourceFile): Entry[];
}

export function expect(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new UnreadableFile(otherwise);
}

/** A file that is cut at the end of a line still parses, and only this shows it. */
export function reportMissing(file: SourceFile, name = 'a package'): void {
  file.problem(`It is cut short or was edited: ${name} is needed but not listed.`);
}

export function jsonOf({ text }: SourceFile): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` near line ${lineAt(text, Number(position))}` : '';
    throw new UnreadableFile(`its JSON is broken or cut short${where}`);
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function tomlOf({ text }: SourceFile): Fields {
  try {
    return parseToml(text);
  } catch (error) {
    const where = error instanceof TomlError ? ` near line ${error.line}` : '';
    throw new UnreadableFile(`its TOML is broken or cut short${where}`);
  }
}

/** The root element. Entities that the document declares are never expanded. */
export function xmlOf({ text }: SourceFile): Element {
  try {
    const parser = new DOMParser({ onError: onErrorStopParsing });
    return parser.parseFromString(text.trimStart(), 'text/xml').documentElement as Element;
  } catch (error) {
    const line = (error as { locator?: { lineNumber?: number } }).locator?.lineNumber;
    throw new UnreadableFile(`its XML is broken or cut short${line ? ` near line ${line}` : ''}`);
  }
}

/** The elements at the end of a path of child names. */
export function elementsOf(parent: Element, ...path: string[]): Element[] {
  const childrenOf = (element: Element, name: string): Element[] =>
    [...element.childNodes].filter(
      (node): node is Element => node.nodeType === 1 && (name === '*' || node.localName === name),
    );
  return path.reduce((all, name) => all.flatMap((one) => childrenOf(one, name)), [parent]);
}

export function textIn(parent: Element, ...path: string[]): string | undefined {
  return elementsOf(parent, ...path)[0]?.textContent?.trim() || undefined;
}

/** A manifest only tells which packages are direct, so a broken one is as good as none. */
export function manifestOf(
  file: SourceFile,
  path: string,
  parse: (file: SourceFile) => Fields,
): Fields | null {
  try {
    const manifest = file.open(path);
    return manifest && parse(manifest);
  } catch (error) {
    if (error instanceof UnreadableFile) return null;
    throw error;
  }
}
