// What a function's parameters hold when its caller is not in the file.
import { type FunctionNode, lastSegment, type Parameter, writtenName } from '../ir/ir.js';
import { wordsOf } from '../ir/walk.js';
import { bits } from '../values/hazards.js';
import { type Origin, withTraits } from '../values/taint.js';
import { CLEAN, type Value } from '../values/value.js';
import { fromSource, typed } from './access.js';
import { withClientData } from './entry-inputs.js';
import type { Run } from './run.js';
import { traitsOfDeclared } from './schemas.js';

const BINDS_REQUEST =
  /^(Request(Param|Body|Header|Part)|Path(Variable|Param)|(Query|Form|Header|Cookie|Matrix)Param|CookieValue|ModelAttribute|From(Query|Body|Route|Form|Header|Uri)|Body|Query|Param|Headers|Args|UploadedFile)$/;
const EXTRACTS_REQUEST =
  /(^|\.)(Query|Json|Form|Multipart|TypedHeader|HeaderMap)$|(web|extract)\.Path$/;
const IS_REQUEST = /(^|\.)(Http(Servlet)?|Next(Api)?|Servlet|Fastify|ServerHttp)?Request(Base)?$/;
const IS_SUPPLIED =
  /Depends|Security|Service|Session|Principal|Authentication|Model$|Response|Context|Logger|Pool|State|(?<!Form)Data$|Cancellation|BindingResult|^File$|^(db|info|root|parent|current_user|user|res|response|next|ctx|c|w)$/;

function nameOf({ target }: Parameter): string {
  return target.kind === 'name' ? target.name.replace('$', '') : '';
}

function isBoundByRoute(run: Run, node: FunctionNode, parameter: Parameter): boolean {
  const route = run.routeOf(node);
  if (!route?.bindsParameters) return false;
  const name = nameOf(parameter);
  // Rust's frameworks name the request's parts in the route. PHP's inject every parameter that has a class.
  if (run.language === 'rs' && route.method !== 'tool')
    return (
      parameter.type !== 'PathBuf' &&
      new RegExp(`[<{]${name}\\b`).test(wordsOf(route.marker ?? node))
    );
  if (
    run.language === 'php' &&
    !/^(string|int|float|array|mixed)$/.test(parameter.type ?? 'string')
  )
    return false;
  // ASP.NET binds no interface to a request, except those of uploads and lists.
  if (
    run.language === 'cs' &&
    /^I(?!Form|List|Enum|Coll|Dict|ReadOnly)[A-Z][a-z]/.test(parameter.type ?? '')
  )
    return false;
  const marks = [parameter.initial, ...(parameter.decorators ?? [])].flatMap((one) =>
    one ? wordsOf(one).split(' ') : [],
  );
  return ![name, parameter.type ?? '', ...marks].some((word) => IS_SUPPLIED.test(word));
}

function originOf(run: Run, node: FunctionNode, parameter: Parameter, fallback: Origin): Origin {
  const { type = '', decorators = [], target } = parameter;
  const route = run.routeOf(node);
  if (decorators.some((one) => BINDS_REQUEST.test(lastSegment(writtenName(one))))) return 'request';
  if (IS_REQUEST.test(type) || /^(req|request)$/.test(nameOf(parameter))) return 'request object';
  if (route?.method === 'tool') return IS_SUPPLIED.test(type) ? 'unknown' : 'tool';
  const isExtractor = EXTRACTS_REQUEST.test(type) || (type === 'Path' && route !== undefined);
  if (run.language === 'rs' && isExtractor) return 'request';
  if (isBoundByRoute(run, node, parameter)) return 'request';
  if (node.name.toLowerCase() === 'main' && target.kind === 'name') return 'local';
  return fallback;
}

/** What follows the colon in a route's `{name: pattern}`. FastAPI's `path` matches anything. */
function patternOf({ decorators }: FunctionNode, name: string): string | undefined {
  const patterns = decorators.flatMap((one) => [...wordsOf(one).matchAll(/\{(\w+) ?: ?([^}]+)/g)]);
  return patterns.find((found) => found[1] === name && found[2] !== 'path')?.[2];
}

function argumentOf(run: Run, node: FunctionNode, index: number, fallback: Origin): Value {
  const parameter = node.parameters[index];
  if (!parameter) return CLEAN;
  const route = run.routeOf(node);
  const isHandler = run.isJavaScript && route && route.method !== 'tool' && !route.bindsParameters;
  const name = nameOf(parameter) || 'argument';

  if (isHandler && index === 0 && !/^(c|ctx|context|event)$/.test(name)) {
    return fromSource('request object', 'req', parameter.target);
  }
  if (isHandler && index === 1) {
    return parameter.target.kind === 'record'
      ? fromSource('request object', 'req', parameter.target)
      : { taints: [], path: 'res' };
  }
  const origin = originOf(run, node, parameter, fallback);
  const site = parameter.target.start;
  const value = { ...fromSource(origin, name, parameter.target, `${name}@${site}`), site };
  const isConverted = ['int', 'float', 'uuid'].some((type) =>
    route?.path.includes(`<${type}:${name}>`),
  );
  if (isConverted) return typed(run, value, 'int');
  // Express decodes `%2F` in one part of a path. The others match no such request.
  const pattern = route && patternOf(node, name);
  const isOnePart =
    !run.isJavaScript &&
    ([`{${name}}`, `<${name}>`, `<string:${name}>`].some((part) => route?.path.includes(part)) ||
      (pattern !== undefined && (run.language === 'cs' || !/[./^]|\\S/.test(pattern))));
  const traits =
    (isOnePart ? bits('path', 'include') : 0) |
    (route && run.language === 'py' ? traitsOfDeclared(parameter) : 0);
  return traits ? { ...value, taints: withTraits(value.taints, traits) } : value;
}

export function unknownArgument(
  run: Run,
  node: FunctionNode,
  index: number,
  fallback: Origin,
): Value {
  return withClientData(run, node, index, argumentOf(run, node, index, fallback));
}
