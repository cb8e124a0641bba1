import { dirname, posix, resolve } from 'node:path';
import { UserError } from '../checking/exit.js';
import { isFolderNamed, slashed, STANDARD_INPUT } from '../checking/files.js';
import { usersOfDeleted } from './deletions.js';
import { changedSince } from './git.js';
import { type Entry, type Exclusion, Listing } from './listing.js';
import type { ScanOptions } from './options.js';

export interface Selection {
  /** Every file that the analysis may read. */
  project: string[];
  /** What the report is about. */
  subjects: Entry[];
  /** The subjects that the user named one by one. */
  named: string[];
  /** A change is only a part of its project, and need not hold any code. */
  isChange: boolean;
  hasFolder: boolean;
  notes: string[];
}

const fromHere = (path: string): string => slashed(process.cwd(), resolve(path));

/** A changed submodule is listed as its folder. */
function isAmong(paths: Set<string>, path: string): boolean {
  if (paths.has(path)) return true;
  return /^[./]*$/.test(path) ? false : isAmong(paths, posix.dirname(path));
}

function changedIn(paths: string[], ref: string): Set<string> {
  const folders = new Set(paths.map((path) => resolve(isFolderNamed(path) ? path : dirname(path))));
  return new Set([...folders].flatMap((folder) => changedSince(folder, ref)).map(fromHere));
}

export function select(given: string[], options: ScanOptions, isExcluded: Exclusion): Selection {
  const { since, project, baseline, exclude } = options;
  const paths = given.filter((path) => path !== STANDARD_INPUT);
  if (project !== undefined && !isFolderNamed(project))
    throw new UserError(`--project needs a folder, and ${project} is a file.`);
  const listing = new Listing(exclude, isExcluded);
  for (const path of paths) listing.add(path);
  // A baseline quotes the flaws that it accepts.
  const baselinePath = baseline && fromHere(baseline);
  const changed = since === undefined ? undefined : changedIn(paths, since);
  for (const path of changed ? usersOfDeleted(changed, readable(listing.entries)) : [])
    changed?.add(path);
  const subjects = listing.entries.filter(
    ({ path }) => path !== baselinePath && (!changed || isAmong(changed, path)),
  );
  if (project !== undefined) listing.add(project);
  const files = new Set(paths.filter((path) => !isFolderNamed(path)).map(fromHere));
  return {
    project: readable(listing.entries).filter((path) => path !== baselinePath),
    subjects,
    named: readable(subjects).filter((path) => files.has(path)),
    isChange: since !== undefined || project !== undefined,
    hasFolder: paths.some(isFolderNamed),
    notes: [...new Set(listing.notes)],
  };
}

export const readable = (entries: Entry[]): string[] =>
  entries.flatMap(({ path, omitted }) => (omitted ? [] : path));
