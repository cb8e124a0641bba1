// How each template language writes a value into a page. A tag is short, or ends at the next one that
// opens, so that a file of unclosed tags costs little.

/** `setting` is escaped unless the application has switched that off. `contextual` is safe wherever it stands. */
export type Escaping = 'html' | 'setting' | 'contextual' | 'off by default' | 'off';

export interface Dialect {
  /** Each has the expression in the group `code`. The first that matches at a place counts. */
  outputs: [RegExp, Escaping][];
  /** Statements and comments, which write nothing. */
  others?: RegExp;
  /** In an expression, switches escaping off. */
  raw?: RegExp;
  /** Each has the groups `item` and `list`. */
  loops?: RegExp[];
  /** Each has the groups `item` and `code`: a variable that is given the value of an expression. */
  variables?: RegExp;
  /** The markup is not HTML, so the only context that an output has is a block of script. */
  isIndented?: boolean;
}

const JINJA: Dialect = {
  outputs: [[/\{\{[-~]?(?<code>[^]{1,500}?)[-~]?\}\}/g, 'setting']],
  others:
    /\{#(?:(?!\{#)[^]){0,5000}?#\}|\{%-? *(comment|raw|verbatim)\b(?:(?!\{%-? *\1)[^]){0,20000}?\{%-? *end\1 *-?%\}|\{%(?:(?!\{%)[^]){0,1000}?%\}/g,
  raw: /\| *(safe|raw|safeseq)\b|\bMarkup\(/,
  variables:
    /\{%[-~]? *(?:set|with) +(?<item>\w+) *= *(?<code>[^%]{1,300}?\|[^%]{1,100}?) *[-~]?%\}/g,
  loops: [
    /\{%[-~]? *for +(?:\w+, *)?(?<item>\w+) +in +(?<list>[\w.]+)/g,
    /\{%[-~]? *(?:set|with) +(?<item>\w+) *= *(?<list>[\w.]+) *[-~]?%/g,
  ],
};

const HANDLEBARS: Dialect = {
  outputs: [
    [/\{\{(?:\{|&)(?<code>[^}]{1,500})\}\}\}?/g, 'off'],
    [/\{\{~?(?![{#/^>!&]|else\b)(?<code>[^}]{1,500})\}\}/g, 'html'],
  ],
  others: /\{\{!--(?:(?!\{\{!--)[^]){0,5000}?--\}\}|\{\{~?([#/^>!]|else\b)[^}]{0,500}\}\}/g,
  loops: [/\{\{#each +(?<list>[\w.]+) +as +\|(?<item>\w+)/g],
};

const JAVASCRIPT_LOOPS = [
  /(?<list>[\w.]{1,100})\.(?:forEach|map)\( *(?:function *)?\(? *(?<item>\w+)/g,
  /\bfor *\( *(?:const|let|var) +(?<item>\w+) +of +(?<list>[\w.]+)/g,
];

const EJS: Dialect = {
  outputs: [
    [/<%-(?! *(?:include|partial)\b)(?<code>(?:(?!<%)[^]){1,1000}?)[-_]?%>/g, 'off'],
    [/<%=(?<code>(?:(?!<%)[^]){1,1000}?)[-_]?%>/g, 'html'],
  ],
  others: /<%(?![=-])(?:(?!<%)[^]){0,5000}?%>|<%- *(include|partial)\b[^]{0,1000}?%>/g,
  loops: JAVASCRIPT_LOOPS,
};

const RUBY = {
  raw: /^ *raw\b|(?<!["'])\.html_safe\b/,
  loops: [/(?<list>@?[\w.]{1,100})\.each\w* *(?:do|\{) *\|(?<item>\w+)/g],
};

const ERB: Dialect = {
  ...RUBY,
  outputs: [
    [/<%==(?<code>(?:(?!<%)[^]){1,1000}?)-?%>/g, 'off'],
    [/<%=(?!=)(?<code>(?:(?!<%)[^]){1,1000}?)-?%>/g, 'html'],
  ],
  others: /<%(?!=)(?:(?!<%)[^]){0,5000}?%>/g,
};

const HAML: Dialect = {
  ...RUBY,
  outputs: [
    [/^[ \t]*[%.#\w-]{0,100} ?(?:!=|==)(?<code>.{1,500})/gm, 'off'],
    [/^[ \t]*[%.#\w-]{0,100} ?=(?<code>.{1,500})/gm, 'html'],
  ],
  isIndented: true,
};

const PUG: Dialect = {
  outputs: [
    [/!\{(?<code>[^}\n]{1,500})\}/g, 'off'],
    [/#\{(?<code>[^}\n]{1,500})\}/g, 'html'],
    [/^[ \t]*[.#\w-]{0,100}(?:\([^\n]{0,300}\))?!=(?!=)(?<code>.{1,500})/gm, 'off'],
  ],
  others: /^[ \t]*\/\/.*/gm,
  loops: [/^[ \t]*(?:each|for) +(?<item>\w+)(?:, *\w+)? +in +(?<list>[\w.]+)/gm],
  isIndented: true,
};

const BLADE: Dialect = {
  outputs: [
    [/@(?:json|js)\((?<code>.{1,300})\)/g, 'contextual'],
    [/\{!!(?<code>[^]{1,1000}?)!!\}/g, 'off'],
    [/(?<!@)\{\{(?!--)(?<code>[^]{1,1000}?)\}\}/g, 'html'],
  ],
  others:
    /\{\{--(?:(?!\{\{--)[^]){0,5000}?--\}\}|<\?(php|=)(?:(?!<\?)[^]){0,20000}?\?>|@(if|elseif|foreach|include)\b *\(.{0,300}\)|@(else|end\w+)\b/g,
  loops: [/@for(?:each|else) *\( *(?<list>\$[\w>-]+) +as +(?:\$\w+ *=> *)?(?<item>\$\w+)/g],
};

const THYMELEAF: Dialect = {
  outputs: [
    [/(?<=th[:-]utext *= *")(?<code>[^"]{0,200}[$*]\{[^"]{1,500})(?=")/g, 'off'],
    [/\[\((?<code>\$\{[^\]]{1,500})\)\]/g, 'off'],
  ],
  others: /\[\[[$#@][^\]]{1,500}\]\]/g,
  loops: [/th[:-]each *= *" *(?<item>\w+)(?:, *\w+)? *: *\$\{(?<list>[\w.]+)/g],
};

const JSP: Dialect = {
  outputs: [
    [
      /<c:out\b(?=[^>]{0,500}escapeXml *= *["']false)[^>]{0,500}?\$\{(?<code>[^}]{1,500})\}[^>]{0,500}>/g,
      'off',
    ],
    [/<c:out\b[^>]{0,500}?\$\{(?<code>[^}]{1,500})\}[^>]{0,500}>/g, 'html'],
    [/\$\{(?<code>[^}]{1,500})\}/g, 'off by default'],
  ],
  // Scriptlets are read as Java. A tag library decides for itself what to do with its attributes.
  others:
    /<%--(?:(?!<%--)[^]){0,20000}?--%>|<%(?:(?!<%)[^]){0,50000}?%>|<\/?(?!c:out)\w+:\w+(?:[^>"]|"[^"]{0,500}"){0,500}>/g,
  loops: [/<c:forEach(?=[^>]{0,300}\bvar="(?<item>\w+))[^>]{0,300}\bitems="\$\{(?<list>[\w.]+)/g],
};

const RAZOR: Dialect = {
  outputs: [
    [/@?Html\.Raw\((?<code>(?:[^()\n]|\([^()\n]{0,200}\)){1,500})\)/g, 'off'],
    [/@\(\(MarkupString\)(?<code>[^)\n]{1,500})\)/g, 'off'],
    [
      /(?<![\w@])@(?<code>(?:Model|ViewBag|ViewData|Context|Request|item)\b[\w.[\]]{0,200})/g,
      'html',
    ],
  ],
  others: /@\*(?:(?!@\*)[^]){0,5000}?\*@/g,
  loops: [/foreach *\( *\w+ +(?<item>\w+) +in +(?<list>[\w.]+)/g],
};

/** `html/template` escapes by context, and `text/template` not at all. */
const GO: Dialect = {
  outputs: [
    [
      /\{\{-? *(?!(?:if|else|end|range|with|define|template|block)\b|\/\*|\$\w+ *:?=)(?<code>[^}]{1,500}?)-?\}\}/g,
      'contextual',
    ],
  ],
  others:
    /\{\{-? *((if|else|end|range|with|define|template|block)\b|\/\*|\$\w+ *:?=)[^]{0,500}?\}\}/g,
};

const VUE: Dialect = {
  outputs: [[/(?<=\sv-html *= *(["']))(?<code>(?:(?!\1)[^]){1,500})/g, 'off']],
  loops: [/v-for *= *"\(?(?<item>\w+)[^"]{0,50}? (?:in|of) +(?<list>[\w.]+)/g],
};

const SVELTE: Dialect = {
  outputs: [[/\{@html (?<code>[^}]{1,500})\}/g, 'off']],
  loops: [/\{#each +(?<list>[\w.]+) +as +(?<item>\w+)/g],
};

/** Angular cleans what is bound to `innerHTML`, unless a pipe has marked it as trusted. */
const ANGULAR: Dialect = {
  outputs: [
    [
      /(?<=\[innerH(?:TML|tml)\] *= *")(?<code>[^"|]{1,500})(?=\| *(?:safe|trust|bypass)\w*)/g,
      'off',
    ],
  ],
  loops: [/(?:ngFor *= *"let|@for *\() *(?<item>\w+) +of +(?<list>[\w.]+)/g],
};

const BY_NAME: [RegExp, Dialect][] = [
  [/\.blade\.php$/, BLADE],
  [/\.(twig|njk|nunjucks|swig|html\.(j2|jinja2?)|jinja2?|djhtml|tera)$/, JINJA],
  [/\.(hbs|handlebars|mustache)$/, HANDLEBARS],
  [/\.ejs$/, EJS],
  [/(\.html|(^|\/)[\w-]+)\.erb$|\.rhtml$/, ERB],
  [/\.(haml|slim)$/, HAML],
  [/\.(pug|jade)$/, PUG],
  [/\.(jspx?|jspf|tag)$/, JSP],
  [/\.(cshtml|razor)$/, RAZOR],
  [/\.(gohtml|html\.tmpl)$/, GO],
  [/\.vue$/, VUE],
  [/\.svelte$/, SVELTE],
];

/** A file named `.html` may be in any of them. */
const BY_CONTENT: [RegExp, Dialect][] = [
  [/\sth:\w+ *=|xmlns:th/, THYMELEAF],
  [/\{%/, JINJA],
  [/\{\{-? *(\.[A-Za-z]|(range|define|template|end)\b)/, GO],
  [/\{\{[{#>]/, HANDLEBARS],
  [/<%[=-]/, EJS],
  [/\*ng(If|For)|\[innerH|\(click\)=|@if \(/, ANGULAR],
  [/\sv-(html|for|if)=/, VUE],
];

export function dialectOf(path: string, text: string): Dialect | undefined {
  const named = BY_NAME.find(([name]) => name.test(path))?.[1];
  const isPage =
    /\.html?$/i.test(path) || (/\.(tmpl|tpl)$/.test(path) && /<(html|div|p|form|a)\b/.test(text));
  if (named ?? !isPage) return named;
  return BY_CONTENT.find(([sign]) => sign.test(text))?.[1] ?? JINJA;
}
