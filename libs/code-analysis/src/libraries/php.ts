import type { CallSite } from '../values/sites.js';
import { withBefore } from '../values/taint.js';
import { carrying, CLEAN, type Value } from '../values/value.js';
import { isForPassword, WEAK_CIPHER, WEAK_HASH } from './common.js';
import * as is from './conditions.js';
import {
  check,
  cleaner,
  FILE_NAME,
  HTML,
  type Row,
  setting,
  sink,
  source,
  URL_ENCODED,
} from './rows.js';

export const NAMESPACES = '';

const isScalarFilter = is.argumentsSay(/FILTER_(VALIDATE|SANITIZE)_(NUMBER_)?(INT|FLOAT|BOOL|IP)/);

const LOCATION = /^location:\s*/i;
const setsLocation = ({ args }: CallSite): boolean => LOCATION.test(args[0]?.text ?? '');

function location({ args: [header = CLEAN] }: CallSite): Value[] {
  return [carrying(withBefore(header.taints, (before) => before.replace(LOCATION, '')))];
}

export const ROWS: Row[] = [
  source(
    'request',
    '$_get $_post $_request $_cookie $_files $_SERVER.{REQUEST_URI,QUERY_STRING,PHP_SELF,PATH_INFO,HTTP_REFERER,HTTP_USER_AGENT,HTTP_HOST,HTTP_X_FORWARDED_FOR}',
  ),
  source(
    'request',
    '{request,Input}.{input,get,query,post,all,header,cookie,getContent,getQueryParams,getParsedBody} request.request *.getClientOriginalName',
  ),
  source('request', 'request filter_input', {
    when: (call) =>
      call.args.length > 0 && !isScalarFilter(call) && !is.argumentsSay(/SPECIAL_CHARS/)(call),
  }),
  source('request', 'file_get_contents', { when: is.argumentIs(0, /^php:\/\/input$/) }),
  source(
    'stored',
    '$_session fgets fread {mysql,mysqli,pg}_fetch_{assoc,array,row,object} *.{fetch_assoc,fetch_array,fetch_object}',
  ),
  source('local', '$argv readline'),
  source('archive', '*.getNameIndex zip_entry_name'),
  source('random', 'rand mt_rand uniqid lcg_value str_shuffle array_rand'),

  sink(
    'sql',
    'mysql_query sqlite_query DB.{raw,select,statement,unprepared,insert,update,delete} *.{whereRaw,orderByRaw,selectRaw,havingRaw,createQuery,get_results,get_row,get_var,multi_query}',
  ),
  sink('sql', 'mysqli_query mysqli_multi_query mysqli_prepare sqlsrv_query oci_parse odbc_exec', {
    arg: 1,
  }),
  sink('sql', 'pg_query', { arg: -1 }),
  sink('sql', '*.{query,exec,prepare,executeQuery}', { when: is.isSql }),
  sink('nosql', '*.{find,findOne}', {
    arg: is.filterParts,
    needsSource: true,
    when: is.fileSays(/mongo|collection/i),
  }),
  sink('command', 'system exec shell_exec passthru popen proc_open Process.fromShellCommandline', {
    when: ({ args }) => !args[0]?.items,
  }),
  sink('code', 'eval create_function', { arg: -1 }),
  sink('reflection', 'call_user_func call_user_func_array', { needsSource: true }),
  sink('include', 'include'),
  sink('template', '*.createTemplate Blade.render'),
  sink('xss', 'echo print printf exit die', {
    arg: ({ args }) =>
      args.map((one) => ({
        ...one,
        taints: one.taints.filter(
          ({ origin }) => origin === 'stored' || origin === 'request' || origin === 'model',
        ),
      })),
    when: is.not(is.fileSays(/Content-Type: ?(application\/json|text\/plain)/i)),
  }),
  sink('xss', 'echo print response Response HtmlString', { arg: 'all', when: is.writesHtml }),
  sink(
    'path',
    'fopen file_get_contents file_put_contents readfile file unlink rmdir mkdir scandir opendir copy rename highlight_file response.{download,file}',
    { isMinor: ({ name }) => name === 'mkdir' },
  ),
  sink('path', 'move_uploaded_file', { arg: 1 }),
  sink('ldap', 'ldap_search ldap_list ldap_read', { arg: [1, 2] }),
  sink('xpath', '*.xpath DOMXPath.{query,evaluate} xpath.{query,evaluate}'),
  check(
    'xxe',
    'simplexml_load_string simplexml_load_file *.{loadXML,load} SimpleXMLElement',
    is.argumentsSay(/LIBXML_(NOENT|DTDLOAD)/),
  ),
  sink('deserialize', 'unserialize', { when: (call) => !is.option(call, 'allowed_classes') }),
  sink('redirect', 'header', { when: setsLocation, arg: location }),
  sink('header', 'header', { when: is.not(setsLocation), needsSource: true }),
  sink('redirect', 'redirect redirect.{to,away} wp_redirect RedirectResponse this.redirect'),
  sink('ssrf', 'curl_init fsockopen get_headers {Http,Client}.{get,post}'),
  sink('ssrf', 'file_get_contents', { when: is.argumentsSay(/url|uri|http/i) }),
  sink('ssrf', 'curl_setopt', { arg: 2, when: is.argumentsSay(/CURLOPT_URL/) }),
  sink('regex', 'preg_match preg_replace preg_match_all', { needsSource: true }),
  sink('log', 'error_log', { needsSource: true }),
  sink('assign', 'extract *.{create,update,fill,forceFill}', {
    arg: is.wholeBodies,
    needsSource: true,
  }),

  cleaner(
    'all',
    'intval floatval absint count strlen boolval md5 sha1 hash password_hash bin2hex date number_format round abs',
  ),
  cleaner('all', 'filter_var', { when: isScalarFilter, by: 'testing' }),
  cleaner('all', 'is_numeric is_int is_float ctype_digit ctype_alnum ctype_alpha ctype_xdigit', {
    by: 'testing',
  }),
  cleaner('all', 'DateTime{,Immutable}.createFromFormat date_create_from_format', {
    by: 'testing',
  }),
  cleaner('all', 'settype', { by: 'throwing', when: is.argumentIs(1, /int|float|bool/) }),
  cleaner('all', 'sanitize_key sanitize_title'),
  cleaner(HTML, 'htmlspecialchars htmlentities e esc_html esc_attr esc_url esc_js esc_textarea'),
  cleaner(
    ['xss'],
    'sanitize_text_field sanitize_textarea_field sanitize_email wp_kses wp_kses_post *.purify',
  ),
  cleaner(['sql'], 'pg_escape_literal pg_escape_identifier'),
  cleaner(FILE_NAME, 'sanitize_file_name'),
  check(
    'unrestricted-upload',
    'move_uploaded_file',
    is.takesAnyFile(({ args }) => args[1]),
  ),
  cleaner(HTML, 'filter_var', { when: is.argumentsSay(/SPECIAL_CHARS|SANITIZE_STRING/) }),
  cleaner(['quoted'], 'filter_var', { when: is.argumentsSay(/MAGIC_QUOTES|ADD_SLASHES/) }),
  cleaner(['xss'], 'strip_tags json_encode'),
  cleaner(
    ['quoted'],
    'addslashes mysql_real_escape_string mysqli_real_escape_string pg_escape_string *.{real_escape_string,escape_string,escapeString} esc_sql',
  ),
  cleaner(['sql'], '*.quote wpdb.prepare'),
  cleaner(['command'], 'escapeshellarg escapeshellcmd'),
  cleaner(URL_ENCODED, 'urlencode rawurlencode http_build_query'),
  cleaner(['regex'], 'preg_quote'),
  cleaner(FILE_NAME, 'basename pathinfo'),
  cleaner(['normalised'], 'realpath'),

  check('weak-password-hash', 'md5 sha1 hash', isForPassword),
  check('weak-hash', 'md5 sha1'),
  check('weak-hash', 'hash', is.argumentIs(0, WEAK_HASH)),
  check('weak-cipher', 'openssl_encrypt openssl_decrypt', is.argumentIs(1, WEAK_CIPHER)),
  check('weak-cipher', 'mcrypt_encrypt'),
  check('fixed-iv', 'openssl_encrypt', is.fixed(4)),
  check('hardcoded-key', 'openssl_encrypt hash_hmac', is.fixed(2)),
  check('hardcoded-key', 'JWT.encode', is.fixed(1)),
  check('fixed-salt', 'crypt', is.fixed(1)),
  check('hardcoded-password', 'mysqli mysqli_connect mysql_connect PDO', is.fixed(2)),
  check(
    'tls-verification-off',
    'curl_setopt',
    is.argumentsSay(/CURLOPT_SSL_VERIFY(PEER|HOST) (false|0)$/),
  ),
  check('tls-verification-off', '*.withoutVerifying'),
  check(
    'cookie-not-secure',
    'setcookie',
    ({ args, named }) =>
      named.size === 0 &&
      !args[2]?.fields &&
      (args[5] ? args[5].constant === false : Boolean(args[1]?.constant ?? true)),
  ),
  check('csrf-disabled', '*.withoutMiddleware', is.argumentsSay(/Csrf/)),
  setting('csrf-disabled', 'csrf_protection', is.isFalse),
  check('debug-mode', 'ini_set', is.argumentsSay(/display_errors (1|true|on)$/i)),
  check('debug-mode', 'phpinfo'),
  check('loose-permissions', 'chmod', is.modeAllows(1)),
];
