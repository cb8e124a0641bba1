// The shape of `--format json`, from which the other formats are made.
import type { Package, PackageFlaw, UncheckedReason, Upgrade, Usage } from '#inventory';
import type { Level } from '#scoring';

/** One version of a package. Its own usage is the one that matters most. */
export interface AuditedPackage extends Package {
  locations: Pick<Usage, 'file' | 'line'>[];
}

export interface Finding extends Omit<AuditedPackage, keyof PackageFlaw>, PackageFlaw {
  aliases: string[];
  title: string;

  threat_level: Level;
  epss: number | null;
  fixed_versions: string[];

  remediation: string;
  url: string;
  fingerprint: string;
  in_baseline: boolean;
}

export interface Suppression {
  by: 'ignore' | 'vex';
  reason: string;
  expires?: string;
}

export interface NotChecked extends Partial<
  Pick<AuditedPackage, 'ecosystem' | 'name' | 'version' | 'file' | 'line' | 'locations'>
> {
  reason: UncheckedReason | 'unreadable_file' | 'no_lockfile' | 'no_ecosystem' | 'stale_advisories';
  message: string;
}

export interface Report {
  files: string[];
  packages: AuditedPackage[];
  findings: Finding[];
  upgrades: Upgrade[];
  suppressed: (Finding & { suppression: Suppression })[];
  not_checked: (NotChecked & { accepted?: Suppression })[];
  notes: string[];
  sources: {
    advisories: Record<string, { records: number; newest: string | null }>;
    kev: string | null;
    epss: string | null;
  };
}

export const labelOf = ({ name, version }: Pick<Package, 'name' | 'version'>): string =>
  version ? `${name} ${version}` : name;

export const placeOf = ({ file, line }: Usage): string => (line ? `${file}:${line}` : (file ?? ''));
