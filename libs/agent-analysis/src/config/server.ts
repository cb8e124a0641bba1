import type { Offer } from '../model/offer.js';

/** One entry of a client file, or the one server of a request. */
export interface McpServer extends Offer {
  /** Absent for the one server of a request. */
  name?: string;
  /** The keys that lead to it in its file. */
  keys: string[];
  url?: string;
  /** The program and its arguments. Empty for a remote server. */
  command: string[];
  env: [name: string, value: string][];
  headers: [name: string, value: string][];
  authMethod?: string;
  /** The setting by which the client calls every tool without asking, if there is one. */
  blanketApproval?: string;
  /** The entry says that its URL speaks the older HTTP transport. */
  isSse?: boolean;
  cwd?: string;
  /** A file with more of its variables. */
  envFile?: string;
  isDisabled?: boolean;
  /** The offer is what the server itself has just listed. */
  isListed?: boolean;
  /** What it offered when it was last approved. */
  approved?: Offer;
}

/** `field` is the path below the configuration, and the message completes a sentence about it. */
export class BadConfig extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}
