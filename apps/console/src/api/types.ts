import type { Operations } from '../../generated/routes';

export type Route = keyof Operations;

export type ReadRoute = Extract<Route, `GET ${string}`>;

type Json<T> = T extends { content: { 'application/json': infer Value } } ? Value : never;

type Successes<T> = T[keyof T & (200 | 201 | 202)];

export type Reply<R extends Route> = Json<Successes<Operations[R]['responses']>>;

export type Body<R extends Route> = Json<NonNullable<Operations[R]['requestBody']>>;

export type Query<R extends Route> = NonNullable<Operations[R]['parameters']['query']>;

export interface Input<R extends Route> {
  path?: Operations[R]['parameters']['path'];
  query?: Query<R>;
  body?: Body<R>;
  /** In place of a body. Its bytes go as they are, so that the server decodes them as an import does. */
  file?: Blob;
}

export type Account = Reply<'GET /api/account'>;

export type Tier = Account['tier'];

export type Role = Account['user']['role'];

export const LEVELS = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;

export type Level = (typeof LEVELS)[number];
