import { advisoryUrl } from '#inventory';
import { isAiPackage } from './ai-software.js';
import type { ClaimRecord } from './claim.js';
import { productsOf } from './cve-parts.js';
import type { Found } from './document.js';

const MAX_LINKS = 20;

/** Builds a claim from a CVE's advisories, so that the CVE is known before NVD has it. */
export function advisoryClaim(cveId: string, found: Found<'advisory'>[]): ClaimRecord | null {
  const advisories = found
    .map(({ body }) => body)
    .sort((a, b) => b.modified.localeCompare(a.modified));
  const [newest] = advisories;
  if (!newest) return null;
  const packages = advisories.flatMap((advisory) => advisory.packages);
  return {
    cveId,
    asOf: newest.modified,
    claim: {
      published: advisories.map(({ published }) => published).sort()[0],
      title: advisories.find(({ titleInferred }) => !titleInferred)?.title,
      description: advisories.find(({ description }) => description)?.description,
      cvss: advisories.find(({ cvss }) => cvss)?.cvss,
      cwes: advisories.find(({ cwes }) => cwes)?.cwes,
      products: productsOf(packages.map(({ name }) => ({ product: name }))),
      aiSoftware: packages.some(({ ecosystem, name }) => isAiPackage(ecosystem, name)) || undefined,
      references: found.slice(0, MAX_LINKS).map(({ id }) => advisoryUrl(id)),
    },
  };
}
