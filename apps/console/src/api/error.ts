import type { components } from '../../generated/schema';

type ErrorBody = components['schemas']['Error'];

interface Details {
  requestId?: string;
  fields?: ErrorBody['errors'];
  /** When a refused request may be sent again, by this browser's clock. */
  retryAt?: number;
  /** When what a stale write was meant for last changed. */
  updatedAt?: string | null;
}

export class ApiError extends Error {
  constructor(
    readonly code: ErrorBody['code'],
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

/** For input that the console itself cannot read, so that it shows like the API's refusals. */
export function invalidField(field: string, message: string): ApiError {
  return new ApiError('VALIDATION_ERROR', 'Check the marked field.', {
    fields: [{ field, message }],
  });
}

export async function errorFrom(response: Response): Promise<ApiError> {
  // A proxy in between may answer with a page of its own.
  const body = (await response.json().catch(() => null)) as Partial<ErrorBody> | null;
  const wait = Number(response.headers.get('retry-after'));
  return new ApiError(
    body?.code ?? 'UNAVAILABLE',
    body?.message ?? `The server answered with status ${response.status}.`,
    {
      requestId: body?.request_id,
      fields: body?.errors,
      updatedAt: body?.updated_at,
      retryAt: wait ? Date.now() + wait * 1000 : undefined,
    },
  );
}

export function hasCode(error: unknown, code: ApiError['code']): error is ApiError {
  return error instanceof ApiError && error.code === code;
}
