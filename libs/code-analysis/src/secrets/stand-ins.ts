// Values that stand where a secret would, and are none.

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'));

const REFERENCE = anyOf(
  // The variables and holes of shells, templates and format strings.
  /\$\{[\w{]|\$\([\w<]|\{\{|\{%|<%|#\{\w|%\(\w+\)|\{\w*\}|^%[sdvq]$|^`/,
  /^\$([A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d|env:\w+)(\W|$)|\$[A-Z_]{4,}$|\$\w*([pP]assword|[sS]ecret|[tT]oken)$|^%[\w.():]+%$/,
  /^[<[{(].*[>\]})]$|^@[\w.-]+@$|^__\w+__$|^@[a-z]+\/|^[*&!][A-Za-z_-]+( |$)/,
  // A call or a lookup, cut off at the quote of its argument.
  /^[A-Za-z_][\w.:?]*[([]$/,
  // A pattern, as in `sed s/PASSWORD=.*/…/`.
  /^[(\\]*(\.[*+]|\[\^)/,
  // The rules of a form's field, as Laravel writes them.
  /^(required|nullable|sometimes|string|confirmed|bail|present|filled|min:\d+)\|/,
  // Where the secret is kept.
  /^(op|vault|secrets?|env|ssm|arn|file|classpath|ref\+\w+|urn|encrypted|kms|sm):|^projects\//,
  /^(process\.env|os\.environ|var|local|data|module|secrets|env|self|this|config|settings)[./]\w/,
  /^[A-Za-z_.]{3,}\(.*\)[,;]?$|^[a-z][a-z+]*:\/\/|^(~|\.{1,2}|[A-Z]:)[/\\]|^(\/[a-z\d_.:-]+)+\/?$/,
  /\.(pem|key|crt|pub|p12|pfx|jks|json|ya?ml|txt|html?|php|jsx?|tsx?|png|svg|gpg|asc)$/,
);

const DIGEST_OR_CIPHERTEXT =
  /^(\$(2[abxy]?|[156y]|argon2\w*|apr1|scrypt|pbkdf2[\w-]*)\$|pbkdf2[_:]|sha\d+[-:$]|\{\w+\}|ENC[[(]|\$ANSIBLE_VAULT)/;

/** Keys that their providers mean to be shipped to browsers, and the public halves of key pairs. */
const PUBLISHABLE =
  /^(pk_(live|test)_|pk\.eyJ|pk-lf-|phc_|sb_publishable_|pub[\da-f]{32}$|public-token-|6L[\w-]{6}AAAA|ssh-(rsa|ed25519)|age1|M[FI][\w+/]{2,6}(ANBgkq|YHKoZI|YJKoZI)|0x[\da-fA-F]{40}$|-----BEGIN)/;

const NOT_A_VALUE =
  /^(true|false|yes|no|on|off|null|nil|none|undefined|empty|required|optional|string|text|hidden|include|omit|same-origin|inherit|enabled?|disabled?|read|write|bearer|basic|auto|default|unset|unused|ignored|hashed|encrypted|utf-?\d+|ascii|latin-?1|hex|base64|(not|no)[ _-]?\w+|n\/a|[~^<>=v]*\d+(\.[\dx*]+)+\S*)$/i;

const FILL_IN = anyOf(
  /(^|[^a-z])(your?|enter|insert|replace|put|paste|todo|tbd|fixme|fake|mock|dummy|sample|test|testing|build|precompile|foo|foobar)([^a-z]|$)/,
  /^(your|test|dummy|fake)|(^|[^a-z])my[ _-]?(api|token)|[ _-]here$|change[ _-]?(me|this|it)|replace[ _-]?me/,
  /example|placeholder|redacted|masked|x{4}|\*{3}|\.{3}|^<|0{8}/,
);

export function isNoSecret(text: string): boolean {
  return [NOT_A_VALUE, REFERENCE, DIGEST_OR_CIPHERTEXT, PUBLISHABLE].some((one) => one.test(text));
}

/** A blank to fill in, such as `your-key-here`. */
export function isPlaceholder(text: string): boolean {
  return FILL_IN.test(text.toLowerCase()) || new Set(text).size < 3;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** The word for a password, in languages that write it without accents. */
const PASSWORD_TRANSLATED =
  /^(Pass(word|wort|ord|phrase|code)|PASSWORD|(kennwort|wachtwoord|wagwoord|senha|palavra-passe|mot de passe|contrasenya|lozinka|parola|parole|parool|heslo|geslo|haslo|salasana|adgangskode|kata sandi|pasahitza))\W?$/;

const SECRET_NOUN = /pass(word|wd)|pwd|token|secret|key|credential/i;

/** The name of a variable, header or setting, as in `TOKEN = 'X-Auth-Token'`. */
export function isIdentifier(name: string, text: string): boolean {
  if (text === name) return !/^(password|secret)$/.test(text);
  return /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[xX]-[A-Za-z-]+$|^[A-Za-z_-]+([.:/#]+[A-Za-z_-]+\d{0,2})+$/.test(
    text,
  );
}

/** Plain words that speak of a secret: a label, a message or the name of a field. */
export function isLabel(name: string, text: string): boolean {
  // `PASSWORD = 'password'` is a member of an enumeration, and `LDAP` marks an account that has none.
  if (/^(password|secret)$/.test(text)) return name === text.toUpperCase();
  if (/^[A-Z]{2,8}$/.test(text)) return true;
  if (PASSWORD_TRANSLATED.test(text) || PASSWORD_TRANSLATED.test(text.toLowerCase())) return true;
  if (/^(my|super|top|very)[_-]?(secret|pass)|^secret[_-]?pass/i.test(text)) return false;
  return SECRET_NOUN.test(text) || lettersOf(name).endsWith(lettersOf(text));
}
