import { z } from 'zod';

export const ERROR_STATUS = {
  VALIDATION_ERROR: 400,
  INVALID_CREDENTIALS: 400,
  TOTP_REQUIRED: 400,
  PASSWORD_REQUIRED: 400,
  AUTH_REQUIRED: 401,
  TIER_REQUIRED: 403,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  KEY_LIMIT_REACHED: 409,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  INTERNAL_ERROR: 500,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export const FieldError = z.object({ field: z.string(), message: z.string() });
export type FieldError = z.infer<typeof FieldError>;

export const ErrorBody = z.object({
  success: z.literal(false),
  code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
  message: z.string(),
  request_id: z.string(),
  errors: z.array(FieldError).optional(),
  updated_at: z
    .string()
    .nullable()
    .optional()
    .describe('With a stale triage: the `expected_updated_at` that is right now.'),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

export interface ErrorDetails {
  errors?: FieldError[];
  retryAfterSeconds?: number;
  updatedAt?: string | null;
}

/** A refusal whose message is written for the caller. Any other error is logged and hidden. */
export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export function invalidFields(errors: FieldError[]): ApiError {
  const summary = errors.map(({ field, message }) => `${field} ${message}`).join('; ');
  return new ApiError('VALIDATION_ERROR', `Invalid request: ${summary}.`, { errors });
}

export function invalidField(field: string, message: string): ApiError {
  return invalidFields([{ field, message }]);
}

/** Also the answer for another account's resource, so that the two look alike from outside. */
export function notFound(what: string): ApiError {
  return new ApiError('NOT_FOUND', `No such ${what}.`);
}

export function unavailable(what: string): ApiError {
  return new ApiError('UNAVAILABLE', `${what} is unavailable. Try again shortly.`, {
    retryAfterSeconds: 1,
  });
}

export function overloaded(): ApiError {
  return new ApiError('UNAVAILABLE', 'The server is overloaded. Try again shortly.', {
    retryAfterSeconds: 1,
  });
}

export function internalError(): ApiError {
  return new ApiError('INTERNAL_ERROR', 'Something went wrong. Quote the request id for support.');
}
