// A manifest whose dependencies no lockfile holds is named, so that it does not pass as clean.
import { posix } from 'node:path';
import type { FileSystem } from '../formats/read.js';
import { packageKey } from '../model/ecosystems.js';
import type { Inventory, Package, Remark } from '../model/package.js';
import { compareVersions } from '../versions/schemes.js';
import type { Declared, Dependency } from './declared.js';
import { type Lock, locksByFolder, projectFolderOf } from './locks.js';
import { isUnreadFormat, type Manifest, manifestAt, unknown } from './manifests.js';

const NAMES_SHOWN = 5;

export interface Unlocked extends Remark {
  /** A lockfile is there for it, and lacks some of what it asks for. */
  hasLock: boolean;
}

interface Project extends Declared {
  file: string;
  text: string;
  manifest: Manifest;
}

/** `files` are the lockfiles and SBOMs from which the inventory was read. */
export function unlockedManifests(
  manifests: string[],
  files: string[],
  inventory: Inventory,
  textOf: FileSystem,
): Unlocked[] {
  if (manifests.length === 0) return [];
  const locks = locksByFolder(files, inventory, textOf);
  const projects = manifests.map((file) => projectAt(file, textOf));
  const ownKeys = new Set(
    projects.map(({ manifest, name = '' }) => packageKey(manifest.ecosystem, name)),
  );
  for (const { file, overrides = '' } of projects) {
    for (const lock of locks.get(projectFolderOf(file)) ?? []) lock.overrides += overrides;
  }
  return projects.flatMap((project) => {
    const near = foldersUpFrom(projectFolderOf(project.file)).flatMap(
      (one) => locks.get(one) ?? [],
    );
    return (
      gapIn(
        project,
        near.filter((lock) => mayCover(lock, project.manifest)),
        ownKeys,
      ) ?? []
    );
  });
}

/** What stands for such a manifest in a list of components. */
export function asComponent({ file }: Remark): Package {
  return { ecosystem: null, name: file.slice(-300), version: null, file, gap: 'no_lockfile' };
}

function projectAt(file: string, textOf: FileSystem): Project {
  const manifest = manifestAt(file) as Manifest;
  try {
    const text = (textOf(file) ?? '').trim().replaceAll('\r', '');
    return { file, text, manifest, ...(text ? manifest.declared(text) : { dependencies: [] }) };
  } catch {
    return { file, text: '', manifest, ...unknown() };
  }
}

function foldersUpFrom(folder: string): string[] {
  return folder === '/' ? [folder] : [folder, ...foldersUpFrom(posix.dirname(folder))];
}

function mayCover(lock: Lock, manifest: Manifest): boolean {
  return lock.ecosystems.has(manifest.ecosystem) && !(lock.ecosystem && isUnreadFormat(manifest));
}

function gapIn(project: Project, near: Lock[], ownKeys: Set<string>): Unlocked | null {
  const { file, dependencies, isOpenEnded, manifest } = project;
  const own = near.filter((lock) => isLockOf(project, lock));
  if (own.some(({ isBroken }) => isBroken)) return null;
  const isResolved = own.some((lock) => isResolvedFrom(project, lock));
  const keyOf = ({ name }: Dependency): string => packageKey(manifest.ecosystem, name);
  const isHeld = (dependency: Dependency): boolean =>
    near.some((lock) => holds(lock, own.includes(lock), keyOf(dependency), dependency));
  // The project's own packages have manifests of their own, which are checked in their turn.
  const isOwn = (dependency: Dependency): boolean =>
    ownKeys.has(keyOf(dependency)) && (near.length > 0 || dependency.name === project.name);
  const lacking = dependencies.filter(
    (one) => !(isHeld(one) || isOwn(one) || (isResolved && one.isConditional)),
  );
  if (lacking.length === 0 && (isResolved || !isOpenEnded)) return null;
  if (own.length === 0 || lacking.length === 0)
    return { file, message: manifest.remedy, hasLock: false };
  const names = [...new Set(lacking.map(({ name, pin }) => (pin ? `${name} ${pin}` : name)))];
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  const message = `No lockfile holds ${names.slice(0, NAMES_SHOWN).join(', ')}${more}, which it asks for.`;
  return { file, message, hasLock: true };
}

/** One in a parent folder is the project's only if it lists it, as a workspace's does. */
function isLockOf({ file, name, manifest }: Project, lock: Lock): boolean {
  const folder = posix.relative(lock.folder, projectFolderOf(file));
  if (folder === '' || !lock.ecosystem) return true;
  const namesakes = lock.byKey.get(packageKey(manifest.ecosystem, name ?? posix.basename(folder)));
  if (namesakes?.some(({ local }) => local)) return true;
  // As pnpm, Yarn Berry and pip write the folder of a member.
  const spellings = [
    `\n  ${folder}:\n`,
    `\n  ${folder}: {}`,
    `@workspace:${folder}"`,
    `./${folder}\n`,
    `./${folder}[`,
    `-e ${folder}\n`,
  ];
  return spellings.some((one) => lock.text.includes(one));
}

/** A requirements file is written by hand, so it need have nothing to do with the manifest. */
function isResolvedFrom({ text }: Project, { path }: Lock): boolean {
  return !path.endsWith('.txt') || text.includes(posix.basename(path));
}

function holds(lock: Lock, isOwnLock: boolean, key: string, dependency: Dependency): boolean {
  const { name, pin, allows, descriptor } = dependency;
  const locked = lock.byKey.get(key);
  if (!locked) return isOwnLock && lock.provided.has(name);
  // One with no version is reported as not checked already.
  if (isOwnLock)
    return (
      lock.overrides.includes(name) ||
      locked.some(({ version }) => !version || (allows?.(version) ?? true))
    );
  const isPinned = ({ ecosystem, version }: Package): boolean =>
    Boolean(pin && version && compareVersions(ecosystem ?? '', pin, version) === 0);
  return locked.some(isPinned) || (descriptor !== undefined && isInYarnLock(lock, descriptor));
}

/** Yarn 1 does not list its workspaces, but it does repeat each range that they ask for. */
function isInYarnLock({ path, text }: Lock, descriptor: string): boolean {
  const spellings = [
    `"${descriptor}"`,
    ...['\n', ' '].flatMap((start) => [`${start}${descriptor}:`, `${start}${descriptor},`]),
  ];
  return path.endsWith('yarn.lock') && spellings.some((one) => text.includes(one));
}
