import { writtenName } from '../ir/ir.js';
import { isSentAsText } from '../values/contexts.js';
import type { CallSite } from '../values/sites.js';
import { carrying, CLEAN, stringIn, type Value } from '../values/value.js';
import { isForPassword, WEAK_HASH } from './common.js';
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
  WHEN_CALLED,
} from './rows.js';

const isUpload = ({ text, taints }: Value): boolean =>
  text === undefined && taints.some(({ key }) => /\.files\b(?!.*name$)/i.test(key));

/** The name has a fixed start or end, or it chooses a column of a model to sort or filter by. */
function leavesFewChoices({ args, node }: CallSite): boolean {
  const owner = node.args[0] ? writtenName(node.args[0].value) : '';
  return /\w/.test(args[1]?.text ?? '') || /(^|\.)([A-Z][a-z]\w*|\w*model\w*|cls|c)$/.test(owner);
}

export const NAMESPACES = `os sys re subprocess pickle json yaml requests hashlib random shutil html shlex ast
  urllib base64 logging string time datetime etree flask jwt ssl secrets tempfile`;

const usesShell = (call: CallSite): boolean => {
  const shell = call.named.get('shell');
  return shell !== undefined && shell.constant !== false;
};
const isForSecurity = (call: CallSite): boolean =>
  call.named.get('usedforsecurity')?.constant !== false;
const isWeb = is.fileSays(
  /flask|django|fastapi|starlette|aiohttp|tornado|bottle|quart|sanic|\broute\b/i,
);
const isNotDefused = is.not(is.on(/defused/));
const hasHardenedParser = (call: CallSite): boolean =>
  call.args.length + call.named.size > 1 && is.fileSays(/false (\w+ ){0,6}resolve_entities/)(call);
const hasArchive = is.functionSays(/tarfile|zipfile|\btar\b/i);

export const ROWS: Row[] = [
  source(
    'request',
    'request.{args,form,values,files,cookies,GET,POST,FILES,COOKIES,META,query_params,path_params,query_string,match_info,get_json,get_data,view_args}',
  ),
  source(
    'request',
    'flask.request.{json,data,headers,url,full_path,base_url,referrer,stream,user_agent} request.{json,data,body,query,params}',
  ),
  source('request', 'request.headers.get request.post', { when: isWeb }),
  source(
    'request',
    'this.{get_argument,get_query_argument,get_body_argument} cgi.FieldStorage web.input event.{body,queryStringParameters,pathParameters}',
  ),
  source('request', '{socket,accept,conn,client_socket}.{recv,recvfrom}'),
  source(
    'request',
    '*.{receive_text,receive_json} streamlit.{,sidebar.}{text_input,text_area}',
    WHEN_CALLED,
  ),
  source('request', 'streamlit.query_params'),
  source('request', 'form.*.data', {
    unless: /(Integer|Float|Decimal|Boolean|Select|Radio|Date\w*|Time)Field/,
  }),
  source('remote', '{requests,httpx}.{get,post}.{json,text,content}'),
  source('error', 'traceback.format_exc'),
  source('local', 'input raw_input sys.{argv,stdin} *.parse_args'),
  source('archive', '*.{getmembers,getnames,namelist,infolist}', WHEN_CALLED),
  source(
    'random',
    'random.{random,randint,randrange,choice,choices,sample,getrandbits,randbytes,uniform,normalvariate,gauss} uuid.uuid1',
    { when: is.not(is.on(/SystemRandom|secrets/)) },
  ),

  sink('sql', '*.{execute,executemany,executescript,exec_driver_sql,mogrify,execute_sql}', {
    named: ['sql', 'query'],
    when: is.either(is.isSql, is.hasText),
  }),
  sink('sql', '*.{query,fetch,fetchrow,fetchval,fetch_all,fetch_one,sql,run,exec}', {
    when: is.both(is.isSql, is.hasText),
  }),
  sink('sql', 'objects.raw RawSQL sqlalchemy.text sql.text *.{read_sql,read_sql_query}'),
  sink('sql', 'text *.{filter,where,order_by,having}', { when: is.hasText }),
  sink('sql', '*.extra', { arg: [], named: ['where', 'select', 'order_by'] }),
  sink('nosql', '*.{find,find_one,update_one,update_many,delete_one,delete_many,count_documents}', {
    arg: is.filterParts,
    needsSource: true,
    when: is.not(is.hasText),
  }),
  sink(
    'command',
    'os.{system,popen,popen2,popen3} system popen {subprocess,commands}.{getoutput,getstatusoutput} *.{create_subprocess_shell,exec_command} pexpect.{run,spawn}',
  ),
  sink('command', '{subprocess.,}{run,call,check_call,check_output} Popen', {
    arg: (call) =>
      usesShell(call) ? [call.args[0] ?? call.named.get('args')] : is.commandParts(call),
    when: is.either(is.on(/subprocess|popen|check_/i), usesShell),
  }),
  // Given one string, these run it in a shell.
  sink('command', '{anyio,trio,lowlevel}.{run_process,open_process}', {
    arg: (call) =>
      call.args[0]?.items ? is.commandParts(call) : [call.args[0] ?? call.named.get('command')],
  }),
  sink('command', '{invoke,fabric.api}.{run,local,sudo} Connection.{run,sudo} delegator.run'),
  sink('command', 'os.{execl,execlp,execv,execvp} asyncio.create_subprocess_exec', {
    arg: is.commandParts,
  }),
  sink(
    'code',
    'eval exec execfile builtins.{eval,exec} {pd,pandas}.eval sympy.sympify {PythonREPL,repl}.run',
  ),
  sink('reflection', '__import__ importlib.import_module'),
  sink('reflection', 'getattr', {
    arg: 1,
    needsSource: true,
    isMinor: is.either(is.testsType, leavesFewChoices),
  }),
  sink('format', '*.{format,format_map}', {
    arg: ({ receiver }) => (receiver?.text ? [] : [receiver]),
    when: ({ receiver }) =>
      receiver?.taints.some(({ key }) => !/[.#]/.test(key) || key.includes('request')) === true,
  }),
  sink(
    'template',
    'render_template_string flask.render_template_string {jinja2,template,mako}.Template *.from_string',
    { when: is.not(is.on(/^string/)), isMinor: is.fileSays(/SandboxedEnvironment/) },
  ),
  sink('template', 'Template', { when: is.not(is.on(/string\./)) }),
  sink('xss', '{,safestring.,html.}mark_safe HTMLResponse', { named: ['content'] }),
  // These two methods give plain text again.
  sink('xss', 'Markup', { when: is.not(is.functionSays(/\b(unescape|striptags)\b/)) }),
  sink(
    'xss',
    'HttpResponse HttpResponseBadRequest HttpResponseNotFound {,flask.}make_response Response this.write wfile.write',
    {
      arg: ({ args: [first = CLEAN] }) =>
        [first.items?.[0] ?? first].filter((body) => !body.fields && isSentAsText(body)),
      when: is.not(
        is.either(is.either(is.argumentsSay(/json|octet/), is.isNotPage), is.on(/rest_framework/)),
      ),
      needsSource: true,
    },
  ),
  sink('xss', 'HttpResponse Response render_template_string flask.render_template_string *.write', {
    when: is.writesHtml,
  }),
  check('autoescape-off', 'jinja2.Environment', is.lacks('autoescape')),
  sink(
    'path',
    `open file {io,codecs,os,gzip,aiofiles,tarfile}.open os.{remove,unlink,rmdir,listdir,chmod} shutil.rmtree
    {,flask.}{send_file,send_from_directory} FileResponse {pd,pandas}.read_csv`,
  ),
  // It takes an open file as readily as a path, and an upload is one.
  sink('path', 'Image.open', { when: ({ args: [file = CLEAN] }) => !isUpload(file) }),
  sink('path', 'os.{mkdir,makedirs}', { isMinor: is.always }),
  sink('path', 'path.{exists,isfile}', { needsSource: true, isMinor: is.always }),
  sink('path', '*.save', {
    when: ({ args: [to] }) => to?.text?.includes('/') ?? /filename$/.test(to?.path ?? ''),
  }),
  sink('path', 'shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace}', { arg: [0, 1] }),
  sink(
    'path',
    '*.{read_text,read_bytes,write_text,write_bytes} Path.{open,unlink,iterdir,exists,mkdir,touch}',
    {
      arg: ({ receiver, name }) => [
        name === 'exists'
          ? carrying(receiver?.taints.filter(({ origin }) => origin === 'request') ?? [])
          : receiver,
      ],
      isMinor: ({ name }) => /^(exists|mkdir)$/.test(name),
    },
  ),
  check(
    'archive-traversal',
    '*.{extractall,extract} shutil.unpack_archive',
    (call) =>
      hasArchive(call) &&
      !is.on(/zip/i)(call) &&
      (is.argumentsSay(/fully_trusted/)(call) || !is.argumentsSay(/\b(filter|members)\b/)(call)) &&
      !is.functionSays(/startswith|commonp|is_relative|relative_to|\.\.|safe|within|isabs/)(call),
  ),
  sink('ldap', '*.{search_s,search_st,search_ext,search_ext_s}', {
    arg: [0, 2],
    named: ['filterstr'],
  }),
  sink('ldap', '*.search', {
    arg: [0, 1],
    named: ['search_filter'],
    when: is.both(is.fileSays(/ldap/i), is.not(is.on(/^re\./))),
  }),
  sink('xpath', '*.xpath etree.{XPath,ETXPath}'),
  sink('xpath', 'elementpath.select', { arg: 1 }),
  sink('xpath', '*.{find,findall,findtext,iterfind}', {
    when: ({ args }) => /\[@?\w+.*=/.test(args[0]?.text ?? ''),
  }),
  sink('xxe', 'etree.{fromstring,parse,XML,iterparse}', {
    when: is.both(isNotDefused, is.not(hasHardenedParser)),
  }),
  sink(
    'xxe',
    '{ElementTree,cElementTree,ET}.{fromstring,parse,XML} {minidom,pulldom,sax}.{parse,parseString}',
    {
      when: is.both(
        isNotDefused,
        is.either(
          is.not(is.functionSays(/make_parser/)),
          is.functionSays(/feature_external_ges true/),
        ),
      ),
      needsSource: true,
    },
  ),
  setting('xxe', 'resolve_entities', is.isTrue),
  sink('xxe', '*.{parse,parseString}', { when: is.functionSays(/feature_external_[gp]es true/) }),
  sink(
    'deserialize',
    '{pickle,cPickle,_pickle,dill,cloudpickle,marshal}.{load,loads} jsonpickle.decode yaml.{unsafe_load,full_load} *.read_pickle shelve.open pickle.Unpickler',
  ),
  sink('deserialize', 'yaml.{load,load_all}', { when: is.not(is.argumentsSay(/Safe|BaseLoader/)) }),
  check('unsafe-model-loading', 'torch.load', is.lacks('weights_only')),
  check('unsafe-model-loading', '{np,numpy}.load', is.isOn('allow_pickle')),
  check(
    'unsafe-model-loading',
    '*.load_model',
    ({ named }) => named.get('safe_mode')?.constant === false,
  ),
  sink('deserialize', 'joblib.load', { needsSource: true }),
  check('unsafe-agent-setting', 'PythonREPLTool PythonAstREPLTool ShellTool'),
  sink('header', '*.{set_header,add_header,send_header} response.headers.{add,set}', {
    arg: [0, 1],
    needsSource: true,
  }),
  sink(
    'redirect',
    'redirect {flask,shortcuts,this,bottle}.redirect HttpResponseRedirect HttpResponsePermanentRedirect RedirectResponse HTTPFound',
    { named: ['url', 'location'] },
  ),
  settingSink('redirect', 'Location', { when: is.of(/resp|header/i), needsSource: true }),
  sink(
    'ssrf',
    '{requests,httpx,requests.Session,httpx.Client,AsyncClient,ClientSession}.{get,post,put,patch,delete,head} urlopen {request,urllib,urllib2}.{urlopen,urlretrieve} client.{HTTPConnection,HTTPSConnection} page.goto',
    { arg: is.address() },
  ),
  sink('ssrf', '{requests,httpx,PoolManager}.request', { arg: is.address(1) }),
  sink('regex', 're.{compile,search,match,fullmatch,findall,finditer,sub,split}'),
  sink('assign', 'setattr', {
    arg: 1,
    when: ({ args }) =>
      args[1]?.taints.some(({ key }) =>
        args[2]?.taints.some((other) => other.key.startsWith(key)),
      ) === true,
  }),
  sink('assign', '__dict__.update'),
  sink('assign', 'objects.{create,update} filter.update User Account', {
    arg: is.wholeBodies,
    needsSource: true,
  }),
  check(
    'unrestricted-upload',
    '*.save',
    is.takesAnyFile(({ receiver, path, args }) =>
      /files/i.test(path) && args.length > 0 ? receiver : undefined,
    ),
  ),

  cleaner('all', 'int float UUID Decimal ipaddress.{IPv4Address,IPv6Address}', { by: 'throwing' }),
  cleaner(['command', 'sql', 'path', 'xss'], 'ipaddress.{ip_address,ip_network} socket.inet_aton', {
    by: 'throwing',
  }),
  cleaner(
    'all',
    'len round hash id type range *.{hexdigest,strftime,isoformat,count} {,flask.}{url_for,jsonify,render_template} reverse urls.reverse os.{listdir,walk} ObjectId JsonResponse sql.{Identifier,Literal}',
  ),
  cleaner('all', '*.{isdigit,isalnum,isalpha,isnumeric,isdecimal,isidentifier}', { by: 'testing' }),
  cleaner(
    HTML,
    '{html,cgi,markupsafe,flask,saxutils,Markup}.escape escape bleach.clean nh3.clean html.{format_html,conditional_escape,escapejs} saxutils.quoteattr',
  ),
  cleaner(['xss'], '{,loader.}render_to_string {get_template,select_template}.render'),
  cleaner(['command'], '{shlex,pipes}.{quote,join}'),
  cleaner(URL_ENCODED, '{parse,urllib}.{quote,quote_plus} *.urlencode'),
  cleaner(['regex'], 're.escape'),
  cleaner(['log', 'header'], 'repr json.dumps'),
  cleaner(FILE_NAME, 'path.basename pathvalidate.sanitize_filename *.get_valid_filename'),
  cleaner(['quoted'], '*.escape_string'),
  cleaner('all', '*.{validate_slug,validate_ipv4_address,validate_ipv46_address}', {
    by: 'throwing',
  }),
  cleaner('all', 'validators.{ipv4,ipv6,domain,slug,uuid}', { by: 'testing' }),
  cleaner(
    [...FILE_NAME, 'command', 'xss'],
    '{,utils.,security.,flask.}{secure_filename,safe_join}',
  ),
  cleaner(['normalised'], 'path.{realpath,abspath,normpath,relpath}'),
  cleaner(FILE_NAME, '*.relative_to', { by: 'throwing' }),
  cleaner(FILE_NAME, '*.is_relative_to', { by: 'testing' }),
  cleaner(['redirect'], '{,http.}url_has_allowed_host_and_scheme', { by: 'testing' }),

  check('weak-password-hash', 'hashlib.{md5,sha1,sha224,sha256,sha384,sha512}', isForPassword),
  check(
    'weak-hash',
    'hashlib.{md5,sha1} md5 {MD2,MD4,MD5,SHA,SHA1}.new hashes.{MD5,SHA1}',
    isForSecurity,
  ),
  check('weak-hash', 'hashlib.new', is.both(is.argumentIs(0, WEAK_HASH), isForSecurity)),
  check(
    'weak-cipher',
    '{DES,DES3,ARC2,ARC4,Blowfish}.new algorithms.{TripleDES,Blowfish,ARC4,IDEA} modes.ECB',
  ),
  check('weak-cipher', 'AES.new', is.argumentsSay(/MODE_ECB/)),
  check(
    'weak-key-size',
    '{RSA,DSA}.generate rsa.newkeys dsa.generate_private_key',
    is.isBelow(2048),
  ),
  check('fixed-iv', 'AES.new', is.fixed(2)),
  check('fixed-iv', 'modes.{CBC,CTR,GCM,CFB,OFB}', is.fixed(0)),
  check('hardcoded-key', 'AES.new algorithms.AES Fernet hmac.new', is.fixed(0)),
  check('hardcoded-key', 'jwt.{encode,decode}', is.fixed(1, 'key')),
  check('fixed-salt', 'hashlib.pbkdf2_hmac', is.fixed(2)),
  check('fixed-salt', 'bcrypt.hashpw PBKDF2', is.fixed(1)),
  setting(
    'tls-verification-off',
    'verify ssl',
    is.of(/requests|httpx|session|client|aiohttp|TCPConnector/i, is.isFalse),
  ),
  check(
    'tls-verification-off',
    'ssl._create_unverified_context {paramiko,client}.{AutoAddPolicy,WarningPolicy}',
  ),
  // Without a context, these classes of the standard library check no certificate.
  check(
    'tls-verification-off',
    'SMTP.starttls smtplib.SMTP_SSL imaplib.IMAP4_SSL poplib.POP3_SSL ftplib.FTP_TLS',
    is.not(is.argumentsSay(/context/)),
  ),
  caution(
    'tls-verification-off',
    'ldap3.Server',
    is.both(is.isOn('use_ssl'), ({ named }) => !named.has('tls')),
  ),
  check(
    'old-tls-version',
    'ssl.{SSLContext,wrap_socket}',
    is.argumentsSay(/PROTOCOL_(SSLv[23]|TLSv1(_1)?)\b/),
  ),
  check('jwt-unverified', 'jwt.decode', ({ named }) => named.get('verify')?.constant === false),
  check(
    'jwt-unverified',
    'jwt.{get_unverified_claims,process_jwt}',
    is.not(is.functionSays(/\bdecode\b|verify_jwt/)),
  ),
  check(
    'cookie-not-secure',
    '*.set_cookie',
    is.both(is.lacks('secure'), ({ args, named }) => args.length + named.size > 1),
  ),
  check(
    'cookie-readable-by-scripts',
    '*.set_cookie',
    is.both(is.argumentIs(0, /session|token|auth|jwt/i), is.lacks('httponly')),
  ),
  check(
    'cors-open',
    'CORS',
    ({ args, named }) => args.length === 1 && !named.has('origins') && !named.has('resources'),
  ),
  setting('csrf-disabled', 'MIDDLEWARE MIDDLEWARE_CLASSES', ({ value: { items = [] } }) => {
    const has = (part: string): boolean =>
      items.some((item) => stringIn(item)?.toLowerCase().includes(part));
    return has('sessionmiddleware') && !has('csrf');
  }),
  setting('weak-password-hash', 'PASSWORD_HASHERS', ({ value }) =>
    /MD5|SHA1Pass(?<!PBKDF2SHA1Pass)|Crypt(?<!BCrypt)Pass/.test(stringIn(value.items?.[0]) ?? ''),
  ),
  setting('unsafe-deserialization', 'SESSION_SERIALIZER', is.says(/Pickle/)),
  setting('csrf-disabled', 'WTF_CSRF_ENABLED WTF_CSRF_CHECK_DEFAULT xsrf_cookies', is.isFalse),
  setting(
    'debug-mode',
    'debug',
    (setting) =>
      is.isTrue(setting) &&
      (/app|flask|fastapi/i.test(setting.owner) ||
        (setting.name === 'DEBUG' &&
          is.fileSays(/INSTALLED_APPS|ALLOWED_HOSTS|SECRET_KEY/)(setting))),
  ),
  check(
    'loose-permissions',
    'os.chmod',
    is.either(is.modeAllows(1), is.argumentsSay(/S_I(WOTH|RWXO)/)),
  ),
  check('predictable-temp-file', 'tempfile.mktemp os.{tempnam,tmpnam}'),
];
