// What the four lockfiles of npm's ecosystem share.
import { entriesOf, type Fields } from '../model/fields.js';
import type { Roots } from './graph.js';

/** Finds the node for a dependency, by its name and what the manifest says of it. */
export type Resolve = (name: string, wanted: unknown) => string | undefined;

function resolveAll(resolve: Resolve, ...lists: unknown[]): string[] {
  return entriesOf(...lists).flatMap(([name, wanted]) => resolve(name, wanted) ?? []);
}

export function needsOf(manifest: Fields, resolve: Resolve): string[] {
  const { dependencies, optionalDependencies, peerDependencies } = manifest;
  return resolveAll(resolve, dependencies, optionalDependencies, peerDependencies);
}

/** Takes the project's manifest and those of its workspaces. */
export function rootsOf(projects: [manifest: Fields, resolve: Resolve][]): Roots {
  return {
    production: projects.flatMap(([manifest, resolve]) => needsOf(manifest, resolve)),
    development: projects.flatMap(([{ devDependencies }, resolve]) =>
      resolveAll(resolve, devDependencies),
    ),
  };
}

/** Splits `@scope/name@1.0.0` at the `@` that ends the name. */
export function splitSpecifier(specifier: string): [name: string, rest: string] {
  const at = specifier.indexOf('@', 1);
  return at < 0 ? [specifier, ''] : [specifier.slice(0, at), specifier.slice(at + 1)];
}

export const LOCAL_PROTOCOL = /^(file|link|portal|workspace|root):/;

/** A Git URL or a tarball stands where the version would. A URL can hold a token, so none is kept. */
export function versionOrNull(reference: string | undefined): string | null {
  return reference && /^v?\d[\w.+-]*$/.test(reference) ? reference : null;
}
