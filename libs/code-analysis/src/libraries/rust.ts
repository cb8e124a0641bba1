import type { CallSite } from '../values/sites.js';
import { isForPassword } from './common.js';
import * as is from './conditions.js';
import { check, cleaner, FILE_NAME, HTML, type Row, sink, source, URL_ENCODED } from './rows.js';

export const NAMESPACES = 'std fs env io sqlx reqwest tokio rand md5 diesel';

const isOnShell = is.both(
  is.on(/Command|cmd/),
  is.functionSays(/new (\/bin\/)?((ba|z)?sh|cmd|powershell)\b/),
);
const firstIsTrue = ({ args }: CallSite): boolean => args[0]?.constant === true;

export const ROWS: Row[] = [
  source('request', '{req,request,HttpRequest}.{match_info,query_string,headers,uri,cookie,param}'),
  source('local', 'env.args'),
  source('local', 'stdin.read_line', { fills: 0 }),
  source('archive', 'by_index.name'),
  source('random', '{SmallRng,StdRng}.seed_from_u64 fastrand.{u8,u32,u64,usize,alphanumeric}'),

  sink('sql', 'sqlx.{query,query_as,query_scalar,raw_sql} {,diesel.}sql_query'),
  sink(
    'sql',
    '*.{execute,execute_batch,batch_execute,query,query_one,query_row,query_drop,simple_query,prepare}',
    { when: is.both(is.isSql, is.hasText) },
  ),
  sink('command', 'Command.new', { arg: is.commandParts }),
  sink('command', '*.{arg,args}', { when: isOnShell }),
  sink('code', 'Engine.*.eval lua.load'),
  sink('template', 'Tera.one_off *.{render_str,render_template}'),
  sink('xss', 'Html RawHtml PreEscaped reply.html'),
  sink('xss', '*.body', { when: is.either(is.writesHtml, is.argumentsSay(/text\/html/)) }),
  sink(
    'path',
    'fs.{read,read_to_string,write,remove_file,remove_dir_all,read_dir,create_dir_all,copy} {File,NamedFile}.{open,create,open_async} OpenOptions.*.open',
  ),
  sink('ldap', '*.search', { arg: 2, when: is.on(/ldap/i) }),
  sink('redirect', 'Redirect.{to,temporary,permanent,found}'),
  sink('ssrf', '{reqwest,blocking,ureq,client,Client.new}.{get,post,put,delete}'),
  sink('log', '{,log.,tracing.}{info!,warn!,error!}', {
    arg: 'all',
    needsSource: true,
    when: is.not(is.argumentIs(0, /:\?/)),
  }),

  cleaner('all', '*.{parse~scalar,len} Uuid.parse_str sqlx.{query!,query_as!}'),
  cleaner(HTML, 'html_escape.{encode_text,encode_safe} ammonia.clean'),
  cleaner(URL_ENCODED, 'urlencoding.encode'),
  cleaner(FILE_NAME, 'sanitize_filename.sanitize'),
  cleaner(FILE_NAME, '*.{file_name,enclosed_name}', { when: is.not(is.on(/field/)) }),
  cleaner(['normalised'], '*.canonicalize'),

  check('weak-password-hash', 'md5.compute {Md5,Sha1,Sha256}.{new,digest}', isForPassword),
  check('weak-hash', 'md5.compute {Md5,Sha1,Md4}.{new,digest}'),
  check(
    'weak-cipher',
    '{Des,TdesEde3,Rc4,Blowfish}.{new,new_from_slice} Cipher.{des_cbc,des_ecb,rc4,aes_128_ecb,aes_256_ecb}',
  ),
  check(
    'weak-key-size',
    'RsaPrivateKey.new Rsa.generate',
    is.either(is.isBelow(2048), is.isBelow(2048, 1)),
  ),
  check('fixed-iv', 'Nonce.from_slice', is.fixed(0)),
  check(
    'hardcoded-key',
    '{EncodingKey,DecodingKey}.from_secret Key.from_slice *.new_from_slice',
    is.fixed(0),
  ),
  check(
    'tls-verification-off',
    '*.{danger_accept_invalid_certs,danger_accept_invalid_hostnames}',
    firstIsTrue,
  ),
  check('tls-verification-off', '*.set_verify', is.argumentsSay(/\bNONE$/)),
  check('jwt-unverified', '*.{insecure_disable_signature_validation,dangerous_insecure_decode}'),
  check('cors-open', '{Cors,CorsLayer}.{permissive,very_permissive} *.allow_any_origin'),
  check('cors-open', '*.allow_origin', is.argumentsSay(/allow_origin Any$/)),
  check('cookie-not-secure', 'Cookie.*.secure', ({ args }) => args[0]?.constant === false),
  check('loose-permissions', 'Permissions.from_mode *.set_mode', is.modeAllows(0)),
];
