import { wordsOf } from '../ir/walk.js';
import type { Unit } from '../project/unit.js';
import type { Mark } from './facts.js';

/** Each is sought in a file's names, strings and imports, so a comment shows nothing. */
const SIGNS: [Mark, ...RegExp[]][] = [
  // Which routes these cover is decided as the program runs, so all are taken as covered.
  [
    'guards every route',
    /SecurityFilterChain|WebSecurityConfigurerAdapter|ContainerRequestFilter|\bShiro|APP_GUARD|useGlobalGuards|LoginRequiredMiddleware|FallbackPolicy|AuthorizeFilter/,
  ],
  ['guards every route', /DEFAULT_PERMISSION_CLASSES (?!rest_framework.permissions.AllowAny)/],
  [
    'guards every route',
    /HandlerInterceptor|OncePerRequestFilter|MiddlewareConsumer|\bget_response\b|\b(axum|tower\w*|actix_web)\b.* (route_layer|layer|wrap)\b/,
    /auth(?!or\b)|login/i,
  ],
  ['guards every route', /MapControllers RequireAuthorization/],
  [
    'cookie sessions',
    /express-session|cookie-session|koa-session|fastify.(secure-)?session|flask_login|flask_session|flask\.session|starlette.middleware.sessions|gorilla.sessions|gin-contrib.sessions|\bsession_start\b/,
  ],
  ['csrf defence', /csrf|csurf|xsrf|nosurf|lusca|FlaskForm|SeaSurf|sec-fetch-site/i],
  ['csrf defence', /same_?site (\w+ )?(strict|lax|true)\b|(strict|lax) (\w+ ){0,2}\w*same_?site/i],
  [
    'throttles',
    /rate.?limit|throttl|limiter|slow-?down|express-brute|lock_?out|lockable|(login|failed)_?\w*attempts|\baxes\b|rack.attack|captcha|turnstile|\b429\b/i,
  ],
  [
    'hashes passwords on saving',
    /has_secure_password|\bdevise\b|database_authenticatable|passport-local-mongoose|setPasswordAttribute|password hashed\b/,
  ],
  [
    'hashes passwords on saving',
    /\b(pre save|before_?(save|create|insert|update)|PrePersist|setter|listens_for|setDataValue|transformer|validates|pre_save)\b/i,
    /passw/i,
    /hash|crypt|argon|digest/i,
  ],
  [
    'hashes passwords slowly',
    /bcrypt|argon2|scrypt|pbkdf2|Rfc2898|generate_password_hash|has_secure_password|\bHash make\b/i,
  ],
  [
    'escaping off',
    /\bautoescape false\b|\bfalse (\w+ ){0,3}autoescape\b/,
    /swig|nunjucks|flask|twig/i,
  ],
  [
    'filters addresses',
    /ssrf[-_](req[-_])?filter|request-filtering-agent|\badvocate\b|safeurl|\bIsPrivate\b|\bis_(private|global)\b|isSiteLocalAddress/,
  ],
  ['lists fillable fields', /\bfillable\b/],
  ['escaping off', /text\/template/, /net\/http/, /\bParse(Files|Glob|FS)\b/],
  [
    'hides passwords',
    /\b(toJSON|as_json|serializable_hash|defaultScope|JsonIgnore|Exclude|hidden|devise)\b|select false/,
    /passw|devise/i,
  ],
];

/** Next.js and SvelteKit run these files before every route. */
const RUNS_BEFORE_ROUTES = /(^|\/)(middleware|proxy|hooks\.server)\.[jt]s$/;

export function marksOf({ program, path }: Unit): Mark[] {
  const words = wordsOf(program);
  const marks = SIGNS.filter(([, ...signs]) => signs.every((sign) => sign.test(words))).map(
    ([mark]) => mark,
  );
  const isGate =
    RUNS_BEFORE_ROUTES.test(path) &&
    /next.server|sveltejs|matcher/.test(words) &&
    /auth|session|token/i.test(words);
  return isGate ? [...marks, 'guards every route'] : marks;
}
