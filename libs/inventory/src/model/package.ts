export interface PackageRef {
  /** OSV's name. Null where an SBOM gives no package URL. */
  ecosystem: string | null;
  name: string;
  /** Null if the file pins none. */
  version: string | null;
}

/** What its file leaves unknown. With `no_lockfile`, the entry is a manifest and not a package. */
export const GAPS = ['no_lockfile', 'no_transitives'] as const;
export type Gap = (typeof GAPS)[number];

/** How a project uses a package. What the file does not say is left out. */
export interface Usage {
  file?: string;
  line?: number;
  direct?: boolean;
  /** Only development needs it. */
  dev?: boolean;
  /** The shortest chain of packages that brings it in, starting with a direct one. */
  via?: string[];
  /** It is part of the project, such as a workspace member, and comes from no registry. */
  local?: boolean;
  /** What the file allows, where it pins no version. */
  range?: string;
  gap?: Gap;
}

export type Package = PackageRef & Usage;

/** Something about a file that its packages do not show. */
export interface Remark {
  file: string;
  line?: number;
  message: string;
}

export interface Inventory {
  packages: Package[];
  /** Files, or parts of them, that could not be read. */
  problems: Remark[];
  /** What a format cannot say, such as the transitive packages of a pom.xml. */
  notes: Remark[];
}
