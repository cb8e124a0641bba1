import type { CallSite } from '../values/sites.js';
import type { Value } from '../values/value.js';
import { isForPassword, WEAK_CIPHER } from './common.js';
import * as is from './conditions.js';
import {
  caution,
  check,
  cleaner,
  FILE_NAME,
  HTML,
  type Row,
  setting,
  settingSink,
  sink,
  source,
  URL_ENCODED,
} from './rows.js';

export const NAMESPACES = '';

/** Of several arguments or of a list, only the first is SQL. The rest are bound to it. */
function sqlIn({ args: [first] }: CallSite): Value[] {
  const sql = first?.items?.[0] ?? first;
  return sql && !sql.fields ? [sql] : [];
}

/** Other objects have methods of these names, and take paths. */
function clauseIn(call: CallSite): Value[] {
  if (call.node.args[0]?.value.kind === 'spread' && !call.args[0]?.items?.length) return [];
  return sqlIn(call).filter(({ text }) => text && !/^\w+\/\S+$/.test(text));
}

export const ROWS: Row[] = [
  source(
    'request',
    'params cookies request.{params,parameters,body,headers,referer,referrer,query_string,raw_post,url,fullpath,env,query_parameters}',
  ),
  source('local', 'gets ARGV'),
  source('archive', 'entry.{name,full_name}', { when: is.fileSays(/Zip|Tar/) }),
  source('random', 'rand Random.{rand,bytes} *.sample'),

  sink(
    'sql',
    '{,*.}{find_by_sql,count_by_sql,exec_query,select_all,select_rows,select_value,select_one} connection.execute Arel.sql',
    { arg: sqlIn },
  ),
  sink('sql', '*.{execute,exec,query,prepare,run}', { when: is.isSql }),
  sink(
    'sql',
    '{,*.}{where,not,having,joins,find_by,exists?,delete_all,destroy_all,update_all,delete_by,destroy_by,from,select,lock}',
    { arg: clauseIn },
  ),
  sink('sql', '{,*.}{order,reorder,group,pluck,joins,reselect}', {
    arg: ({ args }) => args.filter(({ fields }) => !fields),
    needsSource: true,
  }),
  sink('sql', '{,*.}having', { arg: sqlIn, needsSource: true }),
  sink('sql', '{,*.}{order,reorder,group}', { when: is.hasText }),
  settingSink('sql', 'conditions', { when: ({ value }) => value.text !== undefined }),
  sink('command', 'backticks'),
  sink(
    'command',
    '{,Kernel.,Process.}{system,exec,spawn} IO.popen Open3.{popen2,popen3,popen2e,capture2,capture2e,capture3,pipeline} PTY.spawn',
    {
      arg: (call) =>
        call.args.length === 1 && !call.args[0]?.items ? call.args : is.commandParts(call),
    },
  ),
  sink('command', 'open Kernel.open', { needsSource: true }),
  sink('code', 'eval {Kernel,binding}.eval {,*.}{instance_eval,class_eval,module_eval}', {
    when: ({ args }) => !args[0]?.closure,
  }),
  sink('reflection', '{,*.}{send,public_send,const_get,try,method}', {
    needsSource: true,
    when: is.not(is.hasText),
    isMinor: is.testsType,
  }),
  sink('reflection', '*.{constantize,safe_constantize}', {
    arg: 'receiver',
    isMinor: is.testsType,
  }),
  sink('template', 'ERB Liquid.Template.parse'),
  settingSink('template', 'inline', { when: is.of(/render/) }),
  sink('xss', 'raw'),
  sink('xss', '*.html_safe', { arg: 'receiver' }),
  settingSink('xss', 'text', { when: is.of(/render/), needsSource: true }),
  sink(
    'path',
    '{File,IO}.{open,read,readlines,write,binread,delete,unlink,foreach} send_file FileUtils.{rm,rm_rf,rm_f,cp,mv,mkdir_p} Dir.{glob,entries} YAML.load_file',
  ),
  sink('path', 'File', { when: ({ node }) => node.isNew === true }),
  sink('include', 'render load require', {
    needsSource: true,
    named: ['file', 'template', 'partial'],
    when: ({ args }) => !args[0]?.fields,
    // Under a fixed folder, Rails renders only the application's own templates.
    isMinor: ({ name, args, named }) =>
      name === 'render' &&
      /^\w+\//.test((named.get('template') ?? named.get('partial') ?? args[0])?.text ?? ''),
  }),
  sink('ldap', 'Filter.{construct,from_rfc2254}'),
  settingSink('ldap', 'filter', { when: is.of(/ldap/i, ({ value }) => value.text !== undefined) }),
  sink('xpath', '*.{xpath,at_xpath}'),
  check('xxe', 'Nokogiri.XML XML.{parse,Document}', is.argumentsSay(/\b(noent|dtdload)\b/i)),
  sink(
    'deserialize',
    'Marshal.{load,restore} {YAML,Psych}.{load,unsafe_load,load_stream} Oj.{load,object_load}',
  ),
  sink('redirect', 'redirect_to redirect', {
    when: ({ args, named }) =>
      !args[0]?.fields && named.get('allow_other_host')?.constant !== false,
  }),
  sink(
    'ssrf',
    'HTTP.{get,get_response,post,post_form,start} {HTTParty,RestClient,Faraday,Excon}.{get,post,put,delete} URI.open',
  ),
  sink('regex', 'Regexp'),
  sink('assign', '*.{create,create!,update,update!,update_attributes,assign_attributes}', {
    arg: is.wholeBodies,
    needsSource: true,
  }),
  check('mass-assignment', '*.permit!'),
  check(
    'mass-assignment',
    '*.permit params.expect',
    is.argumentsSay(/(permit|expect) .*\b(admin|is_admin)\b/),
  ),
  caution(
    'mass-assignment',
    '*.permit params.expect',
    is.argumentsSay(/(permit|expect) .*\brole\b/),
  ),

  cleaner('all', '*.{to_i,to_f,length,size,count,index,id,hexdigest,parameterize} url_for'),
  cleaner('all', 'Integer Float', { by: 'throwing' }),
  cleaner(['assign'], '*.{permit,slice} params.expect'),
  cleaner(
    HTML,
    'h html_escape {CGI,Utils}.{escapeHTML,escape_html} Util.h {,helpers.}{sanitize,strip_tags} Sanitize.{fragment,clean} escape_javascript',
  ),
  cleaner(
    ['sql'],
    '{,*.}{sanitize_sql,sanitize_sql_array,sanitize_sql_for_conditions,sanitize_sql_for_assignment,quote,quote_table_name,quote_column_name}',
  ),
  cleaner(['quoted'], '*.quote_string'),
  cleaner(['command'], '*.{shellescape,shelljoin} Shellwords.{escape,join}'),
  cleaner(URL_ENCODED, 'CGI.escape *.{url_encode,encode_www_form_component}'),
  cleaner(['regex'], 'Regexp.{escape,quote}'),
  cleaner(FILE_NAME, 'File.{basename,extname} Filename.sanitized'),
  cleaner(['normalised'], '*.{expand_path,realpath,cleanpath}'),

  check('weak-password-hash', '{MD5,SHA1,SHA256}.{hexdigest,digest,base64digest}', isForPassword),
  check('weak-hash', '{MD5,SHA1}.{hexdigest,digest,base64digest} Digest.{MD5,SHA1}'),
  check('weak-cipher', 'OpenSSL.Cipher', is.argumentIs(0, WEAK_CIPHER)),
  check('weak-key-size', 'PKey.RSA PKey.RSA.generate', is.isBelow(2048)),
  check('hardcoded-key', 'JWT.{encode,decode}', is.fixed(1)),
  check('jwt-unverified', 'JWT.decode', ({ args }) => args[2]?.constant === false),
  setting('tls-verification-off', 'verify', is.of(/HTTParty|record|Faraday/, is.isFalse)),
  check(
    'csrf-disabled',
    'skip_before_action skip_before_filter',
    is.argumentIs(0, /^verify_authenticity_token$/),
  ),
  check('csrf-disabled', 'skip_forgery_protection'),
  check('cors-open', 'origins', is.argumentIs(0, /^\*$/)),
  check('loose-permissions', '{File,FileUtils}.chmod', is.modeAllows(0)),
];
