// What an output is made of. Template expressions are short, and alike in all the languages.

const STRINGS = /"[^"]*"|'[^']*'/g;
const CHAIN = /(?:\| *|(?<![\w$@.|]))[$@.]?[A-Za-z_$][\w$]*(?:(?:\??\.|&\.)[A-Za-z_]\w*)*\(?/g;
const KEYWORDS =
  /^(if|else|elif|and|or|not|in|is|unless|do|end|new|true|false|null|none|nil|empty|raw|locals|JSON)$/i;
const KEEPS_TEXT =
  /^(safe|raw|html_safe|Markup|default|trim|strip|lower|upper|title|capitalize|string|to_?s(tring)?|(up|down)case|truncate\w*|nl2br|replace|first|last|join|items|values|all|get|stringify)$/i;

/** These are the template languages' own. What they give is safe in a page. */
const ESCAPES =
  /\| *(e|escape|force_escape|escapejs|tojson|json_script|striptags|urlencode|url_encode|int|length|date|timesince|floatformat|filesizeformat|slugify|linebreaks\w*|html|js|urlquery)\b|\b(h|e|j|sanitize|escape_javascript|json_escape|strip_tags|htmlspecialchars|htmlentities|fn:escapeXml|DOMPurify\.sanitize|encodeURIComponent|Js::from|csrf_\w+|method_field|url_for|url|path|route|asset|\w+_(path|url|tag)|link_to|render|yield|content_for)\b *[( ]|\.(to_i|to_json|id|pk|length|size|count)\b *\)* *(\.html_safe *|\| *safe *)?$/;

const REQUEST =
  /^(params?|paramValues|header|cookies?|(app\.)?req(uest)?\.(args|form|values|cookies|headers|query\w*|body|params|GET|POST|COOKIES|META|get\b|input|request|referr?er)|(Context\.)?Request\.(Query\w*|Form|Cookies|Headers|Params)|route\.(query|params)|page\.url|_(GET|POST|REQUEST)|request\(|old\()/;

export interface Reference {
  /** With loops' variables replaced by their lists: `posts.title`. */
  variable: string;
  isRequest: boolean;
}

export interface Expression {
  references: Reference[];
  isEscaped: boolean;
  /** It passes through a filter or a helper of the application's, which is not followed. */
  isFiltered: boolean;
}

/** `$post->title`, `@post[:title]` and `.Post.Title` all become dotted names. */
export function dotted(code: string): string {
  return code
    .replaceAll('->', '.')
    .replaceAll(/\[ *(?:["']|:)(\w+)["']? *\]/g, '.$1')
    .replaceAll(/\[\w{0,20}\]/g, '')
    .replaceAll(/\.get([A-Z]\w*)\(\)/g, '.$1');
}

export const bare = (name: string): string =>
  name
    .replace(/^[$@.]+/, '')
    .replaceAll(/[?&]/g, '')
    .replace(/^(locals|this|Model|ViewBag|ViewData)\./, '');

function resolve(name: string, loops: ReadonlyMap<string, string>, depth = 0): string {
  const [root = '', ...rest] = name.split('.');
  const list = depth < 4 ? loops.get(root) : undefined;
  return list === undefined || list === root
    ? name
    : resolve([list, ...rest].join('.'), loops, depth + 1);
}

export function readExpression(code: string, loops: ReadonlyMap<string, string>): Expression {
  const plain = dotted(code).replaceAll(STRINGS, '""');
  const expression: Expression = {
    references: [],
    isEscaped: ESCAPES.test(plain),
    isFiltered: false,
  };
  for (const [chain] of plain.replaceAll(/\$\{|\|\|/g, ' ').matchAll(CHAIN)) {
    const name = bare(chain.replace(/^\| */, ''));
    const parts = name.replace('(', '').split('.');
    const isFunction = chain.startsWith('|') || chain.endsWith('(');
    const isRequest = REQUEST.test(name) && !loops.has(parts[0] ?? '');
    if (isFunction && !isRequest) expression.isFiltered ||= !KEEPS_TEXT.test(parts.pop() ?? '');
    while (
      parts.length > 1 &&
      KEEPS_TEXT.test(parts.at(-1) ?? '') &&
      !/^(title|first|last)$/.test(parts.at(-1) ?? '')
    )
      parts.pop();
    if (parts.length > 0 && !KEYWORDS.test(parts.join('.')))
      expression.references.push({ variable: resolve(parts.join('.'), loops), isRequest });
  }
  return expression;
}
