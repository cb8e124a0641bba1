import { hash } from 'node:crypto';

/**
 * Made from the source's own id, so it is the same in every install and in any order of import.
 * The first digit of the number tells the kinds of source id apart.
 */
export function atiId(reference: string, published: Date): string {
  const cve = /^CVE-(\d{4})-(\d+)$/.exec(reference);
  if (cve) return `ATI-${cve[1]}-1${cve[2]}`;
  const year = published.getUTCFullYear();
  const digits = reference.replace(/\D/g, '');
  if (reference.startsWith('AML.T')) return `ATI-${year}-2${digits}`;
  if (reference.startsWith('AML.CS')) return `ATI-${year}-3${digits}`;
  return `ATI-${year}-4${parseInt(hash('sha256', reference).slice(0, 10), 16)}`;
}
