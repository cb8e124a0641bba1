// What is spelt alike in several languages.
import type { CallSite, SettingSite } from '../values/sites.js';
import { choicesOf, stringIn } from '../values/value.js';
import {
  argumentsSay,
  fileSays,
  functionSays,
  isFalse,
  isFixed,
  isTrue,
  of,
  on,
  says,
} from './conditions.js';
import {
  check,
  cleaner,
  HTML,
  type Row,
  setting,
  settingSink,
  sink,
  source,
  WHEN_CALLED,
} from './rows.js';

export const WEAK_HASH = /^(md[245]|sha-?1?|ripemd-?(128)?)$/i;
export const WEAK_CIPHER =
  /^(des|3des|desede|triple-?des|rc[24]|arcfour|bf|blowfish|cast5|idea)\b|ecb/i;
/** A digest is also taken only to compare two secrets in constant time. */
const evensLengths = functionSays(
  /secure_compare|compare_digest|timingSafeEqual|ConstantTimeCompare/,
);
export const isForPassword = (call: CallSite): boolean =>
  ((/passw|pwd/i.test(call.run.functionName) && !argumentsSay(/key/i)(call)) ||
    argumentsSay(/passw(or)?d(?!_?hash)|\bpwd\b/i)(call)) &&
  !evensLengths(call);
export const isInPasswordFunction = ({ run }: CallSite): boolean => /passw/i.test(run.functionName);

const isAnyOrigin = ({ value }: SettingSite): boolean =>
  [value, ...(value.items ?? [])].some((one) => choicesOf(one).includes('*'));
const usesBrowser = fileSays(
  /\b(use client|useState|useEffect|localStorage|js-cookie|vuex|window (location|document|fetch)|document (getElement|querySelector|createElement))/,
);
export const isInBrowser = (site: CallSite | SettingSite): boolean =>
  site.run.isJavaScript && (/\.vue$/.test(site.run.path) || usesBrowser(site));
const isCookie = /cookie|session/i;
const usesModels = fileSays(
  /openai|anthropic|langchain|llm|gemini|genai|ollama|agent|claude|gpt-|generateText|streamText/i,
);

export const COMMON: Row[] = [
  source(
    'model',
    `completions.{create,parse} {Chat,}Completion.{create,acreate} responses.{create,parse} {Completions,Responses}.New
    *.{generate_content,generateContent,CreateChatCompletion,CompleteChat,CompleteChatAsync,GetChatMessageContentAsync,InvokePromptAsync,invoke_model}
    {llm,chain,chat_model,chatModel,agent,agent_executor}.{invoke,ainvoke,predict,run,call,complete,generate}
    {ChatOpenAI,ChatAnthropic,ChatOllama,OpenAI}.{invoke,ainvoke,predict,chat} ollama.{chat,generate} litellm.completion
    chatClient.*.call {generateText,generateObject,streamText} ai.{generateText,generateObject,streamText}`,
    WHEN_CALLED,
  ),
  source('model', 'messages.{create,new} client.chat chat.create', {
    when: argumentsSay(/\bmodel\b|params|request/i),
  }),
  settingSink('prompt', 'system system_prompt system_instruction system_message instructions', {
    when: (setting) =>
      setting.owner !== '' && setting.value.text !== undefined && usesModels(setting),
  }),
  sink(
    'prompt',
    'SystemMessage SystemChatMessage SystemMessage.from *.{addSystemMessage,CreateSystemMessage}',
    { named: ['content'] },
  ),
  sink('prompt', '*.system', { when: on(/prompt|chat/i) }),
  sink('prompt', '*.content', { when: on(/SystemMessageArgs/) }),
  setting(
    'unsafe-agent-setting',
    'allow_dangerous_{code,requests,tools} dangerously_skip_permissions allowDangerouslySkipPermissions',
    isTrue,
  ),
  setting('unsafe-agent-setting', 'permission_mode', says(/^bypassPermissions$/)),
  setting('unsafe-agent-setting', 'use_docker', isFalse),
  setting('unsafe-agent-setting', 'code_execution_mode', says(/^unsafe$/)),
  setting('unsafe-model-loading', 'trust_remote_code allow_dangerous_deserialization', isTrue),
  setting('model-key-in-browser', 'dangerouslyAllowBrowser', isTrue),

  // A PHP variable of this name has no owner.
  settingSink('nosql', '$where', { when: ({ name, owner }) => name === '$where' && owner !== '' }),
  sink(
    'log',
    '{log,logger,logging,_logger,console}.{info,warn,warning,error,debug,severe,critical,log,Printf,Println,LogInformation,LogWarning,LogError}',
    {
      needsSource: true,
      // A structured logger escapes the values after the message. Python's and Java's format them in.
      arg: ({ args, run }) =>
        ['py', 'java'].includes(run.language)
          ? args.filter(({ fields }) => !fields)
          : args.slice(0, 1).filter(({ text }) => text),
    },
  ),
  cleaner(
    HTML,
    '*.{escapeHtml,escapeHtml4,htmlEscape,html_escape,HtmlEncode,escapeXml,escapeXml10,escapeXml11,encodeForHTML,encodeForHTMLAttribute,encodeForJavaScript,encodeForXML,escapeEcmaScript,escapeJavaScript}',
  ),
  cleaner(
    ['sql'],
    '*.{encodeForSQL,escapeLiteral,escapeIdentifier,QuoteLiteral,QuoteIdentifier,quote_ident,quote_name,quote_identifier}',
  ),
  cleaner(
    ['ldap'],
    '*.{encodeForLDAP,encodeForDN,EscapeFilter,escape_filter_chars,LdapFilterEncode,filterEncode} ldap_escape Filter.escape',
  ),
  cleaner(['xpath'], '*.encodeForXPath'),
  cleaner(
    ['command'],
    '*.encodeForOS shell-quote.quote shell-escape shellescape.Quote shell_escape.escape',
  ),
  cleaner('all', '{,*.}slugify {Str,slug}.{slug,Make}'),

  check(
    'weak-password-hash',
    '{hashlib,MessageDigest}.*.{update,digest} {MD5,SHA1,SHA256}.*.ComputeHash',
    argumentsSay(/(update|digest|ComputeHash) .{0,40}passw/i),
  ),
  setting(
    'tls-verification-off',
    'verify_ssl ssl_verify verify_certs verify_peer verify_peer_name check_hostname validate_certs rejectUnauthorized strictSSL',
    // In a browser's code it is the initial value of a form's field.
    (setting) => isFalse(setting) && !isInBrowser(setting),
  ),
  setting(
    'tls-verification-off',
    'InsecureSkipVerify tlsAllowInvalidCertificates tlsInsecure',
    isTrue,
  ),
  setting('tls-verification-off', 'verify_mode cert_reqs', says(/(CERT|VERIFY)_NONE/)),
  setting(
    'old-tls-version',
    'MinVersion MaxVersion ssl_version secureProtocol minimum_version SecurityProtocol SslProtocols',
    says(/(SSLv?[23]0?|TLSv1(\.1|_1)?|TLS1[01]|Tls(11)?)(_method)?$/i),
  ),
  setting(
    'weak-key-size',
    'key_size modulusLength private_key_bits',
    ({ value }) => Number(value.constant) >= 512 && Number(value.constant) < 2048,
  ),
  setting(
    'fixed-iv',
    'iv nonce',
    of(/aes|cipher|crypt|gcm|rijndael/i, ({ value }) => isFixed(value)),
  ),
  setting(
    'hardcoded-key',
    'key',
    of(/aes|cipher|rijndael|hmac/i, ({ value }) => isFixed(value)),
  ),
  setting(
    'fixed-salt',
    'salt',
    of(/pbkdf|scrypt|hash|argon/i, ({ value }) => isFixed(value)),
  ),

  setting('cookie-not-secure', 'secure', of(isCookie, isFalse)),
  setting('cookie-not-secure', '{SESSION,CSRF}_COOKIE_SECURE', isFalse),
  setting('cookie-readable-by-scripts', 'httponly SESSION_COOKIE_HTTPONLY', isFalse),
  setting(
    'jwt-unverified',
    'verify_signature RequireSignedTokens ValidateIssuerSigningKey ValidateLifetime verify_exp',
    isFalse,
  ),
  setting(
    'jwt-unverified',
    'ignoreExpiration',
    (setting) => isTrue(setting) && !fileSays(/\bexp\b/)(setting),
  ),
  setting('jwt-unverified', 'algorithm algorithms', (setting) => {
    const names = [setting.value, ...(setting.value.items ?? [])].map((one) =>
      stringIn(one)?.toLowerCase(),
    );
    return names.includes('none') && functionSays(/jwt|jose/i)(setting);
  }),
  setting(
    'cors-open',
    'origin origins allow_origins AllowedOrigins allowed_origin_patterns Access-Control-Allow-Origin cors_allowed_origins',
    (setting) =>
      isAnyOrigin(setting) && (setting.name.length > 7 || fileSays(/cors|CrossOrigin/i)(setting)),
  ),
  setting('cors-open', 'AllowAllOrigins CORS_ALLOW_ALL_ORIGINS CORS_ORIGIN_ALLOW_ALL', isTrue),
  setting('cors-open', 'Access-Control-Allow-Origin', says(/headers? (get )?origin/i)),
  check(
    'cors-open',
    'header *.{header,setHeader,addHeader,set,add,append,insert_header}',
    argumentsSay(/Access-Control-Allow-Origin:? (\*|.{0,30}\b(HTTP_)?origin$)/i),
  ),
];
