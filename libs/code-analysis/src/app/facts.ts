// What a file shows of its application, as plain data. The facts of all files are judged together.
import type { TraceStep } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import type { Span } from '../ir/ir.js';
import type { Hazard } from '../values/hazards.js';

/**
 * What stands in front of a handler. `role` may be any check of rights, and `administrator` is
 * certainly one. `public` says that a route is open on purpose.
 */
export type Guard = 'authentication' | 'role' | 'administrator' | 'throttle' | 'schema' | 'public';

/** Routers are named by where they are made. This one has the routes that a framework collects itself. */
export const WHOLE_APP = 'app';

/** Something that is added to a router. In a file, middleware covers what is added after it. */
interface Addition {
  router: string;
  path: string;
  at: Span;
  /** The path of the URL, or its start. */
  url: string;
  guards: Guard[];
}

export interface Endpoint extends Addition {
  method: string;
  handler?: string;
}

export type Middleware = Addition;

export interface Mount extends Addition {
  child: string;
}

export interface Lookup {
  model: string;
  /** The id is a user's. */
  isOfUser: boolean;
  match: Placed;
}

export interface Handler {
  id: string;
  name: string;
  path: string;
  at: Span;
  guards: Guard[];
  writes: boolean;
  /** It reads a password, and has something check it. */
  signsIn: boolean;
  /** A message of its that says that there is no such user, where another says that the password is wrong. */
  revealsUsers?: Placed;
  /** Records that it fetches by an id from the request, if it never asks whose they are. */
  lookups: Lookup[];
  /** Where it stores a role that the request names. */
  grantsRole?: Placed;
}

export const ANY_FIELD = '*';

/** A request's data is stored in a field. */
export interface Store {
  model: string;
  field: string;
  /** The traits that the data has by then. */
  safe: number;
  trace: TraceStep[];
  /** The function whose analysis found it, named as a handler is. */
  handler?: string;
}

/** A stored field reaches a sink, which is a finding if a request can write that field. */
interface StoredUse {
  model: string;
  field: string;
  hazard: Hazard;
  match: Placed;
}

export interface Render {
  /** Empty where the code does not name it. */
  template: string;
  path: string;
  variable: string;
  isSafe: boolean;
  /** How an attacker's data gets here, if it does. */
  trace?: TraceStep[];
  isGuessed?: boolean;
  record?: { model: string; field?: string };
}

/** Something that holds for the whole application once any of its files shows it. */
export type Mark =
  | 'guards every route'
  | 'cookie sessions'
  | 'csrf defence'
  | 'throttles'
  | 'hashes passwords on saving'
  | 'hashes passwords slowly'
  | 'hides passwords'
  | 'filters addresses'
  | 'lists fillable fields'
  | 'escaping off';

export interface AppFacts {
  roots: string[];
  endpoints: Endpoint[];
  middleware: Middleware[];
  mounts: Mount[];
  handlers: Handler[];
  /** Those whose records belong to a user. */
  ownedModels: string[];
  stores: Store[];
  storedUses: StoredUse[];
  renders: Render[];
  marks: Mark[];
  /** The names of functions that were given an attacker's data, and whose code was not found. */
  unreadCalls: string[];
  /** The parts of Django's URL patterns, and whether each can only be a number or a plain word. */
  urlParameters: { name: string; isPlain: boolean }[];
}

export function noFacts(): AppFacts {
  return {
    roots: [],
    endpoints: [],
    middleware: [],
    mounts: [],
    handlers: [],
    ownedModels: [],
    stores: [],
    storedUses: [],
    renders: [],
    marks: [],
    unreadCalls: [],
    urlParameters: [],
  };
}

export function allFacts(parts: AppFacts[]): AppFacts {
  const keys = Object.keys(noFacts()) as (keyof AppFacts)[];
  return Object.fromEntries(
    keys.map((key) => [key, parts.flatMap((part): unknown[] => part[key])]),
  ) as unknown as AppFacts;
}
