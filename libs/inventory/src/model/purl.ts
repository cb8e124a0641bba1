import { PackageURL } from 'packageurl-js';
import { knownEcosystem, purlTypeOf } from './ecosystems.js';
import type { PackageRef } from './package.js';

/** Null if it is no package URL. `name` is what the SBOM calls the component, if anything. */
export function fromPurl(purl: string, name?: string): PackageRef | null {
  try {
    const { type, namespace, name: last, version, subpath } = PackageURL.fromString(purl);
    const path = namespace ? `${namespace}${type === 'maven' ? ':' : '/'}${last}` : last;
    return {
      ecosystem: knownEcosystem(type) ?? type,
      name: type === 'golang' && subpath ? goModule(path, subpath, name) : path,
      version: version ?? null,
    };
  } catch {
    return null;
  }
}

/** By the standard a subpath is a folder of the module, but Syft puts the end of a long path there. */
function goModule(path: string, subpath: string, name = ''): string {
  const whole = `${path}/${subpath}`;
  const isModule = name.toLowerCase() === whole.toLowerCase() || /(^|\/)v\d+$/.test(subpath);
  return isModule ? whole : path;
}

export function toPurl({ ecosystem, name, version }: PackageRef): string | undefined {
  if (!ecosystem) return undefined;
  const parts = name.split(ecosystem === 'Maven' ? ':' : '/');
  const last = parts.pop() ?? '';
  const prefix = ecosystem === 'Go' && name.includes('/') && /^\d/.test(version ?? '') ? 'v' : '';
  try {
    const namespace = parts.join('/') || undefined;
    const exact = version ? prefix + version : undefined;
    return new PackageURL(purlTypeOf(ecosystem), namespace, last, exact).toString();
  } catch {
    return undefined;
  }
}
