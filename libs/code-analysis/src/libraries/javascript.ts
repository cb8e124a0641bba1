import type { CallSite } from '../values/sites.js';
import { CLEAN, type Value } from '../values/value.js';
import { isForPassword, isInBrowser, WEAK_CIPHER, WEAK_HASH } from './common.js';
import * as is from './conditions.js';
import {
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
  type When,
  WHEN_CALLED,
} from './rows.js';

export const NAMESPACES =
  'fs path crypto axios http https child_process cp jwt yaml console process os url util db';

const usesShell = is.isOn('shell');

/** Express sends an object as JSON, and a request's whole body, query or params is an object. */
function htmlBody({ args: [body = CLEAN] }: CallSite): Value[] {
  const mayBeObject = body.taints.some(
    ({ assumed, key }) => assumed || /(body|query|params)$/.test(key),
  );
  const isEvent = /^(data|event|id): ?/.test(body.text ?? '');
  return isEvent || body.fields || body.items || (!body.text && mayBeObject) ? [] : [body];
}

/** Options that are not written out may have the flag. */
const cookieLacks = (flag: string): When =>
  is.both(({ args }) => !args[2] || Boolean(args[2].fields), is.lacks(flag));

export const ROWS: Row[] = [
  source(
    'request',
    `{req,request,NextRequest,ctx}.{query,body,params,headers,cookies,file,files,originalUrl,nextUrl,payload}
    req.{url,path,hostname} {request,NextRequest}.url
    event.{body,queryStringParameters,pathParameters} location.{search,hash,href} document.{URL,referrer,documentURI}
    router.query`,
  ),
  source(
    'request',
    '{req,request,NextRequest}.{json,formData,text,param,get,header} c.req.{query,param,parseBody} useSearchParams navigation.useSearchParams readBody getQuery',
    WHEN_CALLED,
  ),
  source('remote', 'fetch.{json,text}', { when: is.not(isInBrowser) }),
  source('remote', 'axios.{get,post}.data'),
  source('tool', 'params.arguments'),
  source('local', 'process.argv'),
  source('archive', 'entry.{entryName,fileName} zipEntry.{name,entryName}'),
  source('random', 'Math.random crypto.pseudoRandomBytes'),

  sink(
    'sql',
    '*.{query,execute,exec,run,all,get,each,prepare,raw,any,one,many,none,oneOrNone,unsafe}',
    {
      when: is.isSql,
      arg: ({ args: [first] }) => [
        first?.fields ? (first.fields.get('text') ?? first.fields.get('sql')) : first,
      ],
    },
  ),
  sink(
    'sql',
    '*.{$queryRawUnsafe,$executeRawUnsafe,whereRaw,orWhereRaw,orderByRaw,havingRaw,joinRaw} {knex,sql,Prisma}.raw sequelize.literal',
  ),
  sink('sql', '*.{where,andWhere,orWhere,having,orderBy}', { when: is.hasText }),
  sink(
    'nosql',
    '*.{find,findOne,findOneAndUpdate,findOneAndDelete,updateOne,updateMany,deleteOne,deleteMany,countDocuments}',
    { arg: is.filterParts, needsSource: true },
  ),
  sink(
    'command',
    'exec execSync execAsync {child_process,cp,childProcess,shell,shelljs}.{exec,execSync} execa.{command,execaCommand,execaCommandSync}',
  ),
  sink(
    'command',
    '{,child_process.,cp.}{spawn,spawnSync,execFile,execFileSync} {,execa.}{execa,execaSync} cross-spawn',
    {
      arg: (call) => (usesShell(call) ? call.args.slice(0, 2) : is.commandParts(call)),
    },
  ),
  sink(
    'code',
    'eval {window,global,globalThis}.eval vm.{runInContext,runInNewContext,runInThisContext,Script,compileFunction} {math,mathjs}.eval',
  ),
  sink('code', 'Function', { arg: -1, when: is.on(/^Function /) }),
  sink('code', 'settimeout setinterval', { when: is.hasText }),
  sink('include', 'require import', { needsSource: true }),
  sink(
    'template',
    '{ejs,pug,jade,handlebars,mustache,dot}.{render,compile} {_,lodash,dot}.template nunjucks.renderString',
  ),
  sink('xss', '{res,response,reply}.{send,write,end} {res,response,reply}.*.{send,end} c.html', {
    arg: htmlBody,
    when: is.not(is.isNotPage),
    needsSource: true,
  }),
  sink('xss', '*.{send,write,end,append,prepend,after,before} Response NextResponse $', {
    when: is.writesHtml,
  }),
  sink(
    'xss',
    'document.{write,writeln} *.{html,createContextualFragment,bypassSecurityTrustHtml,trustAsHtml} Handlebars.SafeString',
  ),
  sink('xss', '*.insertAdjacentHTML', { arg: 1 }),
  settingSink('xss', 'innerHTML outerHTML srcdoc'),
  settingSink('xss', '__html', { when: ({ name }) => name === '__html' }),
  setting('autoescape-off', 'autoescape', is.isFalse),
  sink(
    'path',
    `{fs,fs.promises,fsp,fs-extra,fse}.{readFile,writeFile,appendFile,unlink,rm,rmdir,readdir,mkdir,open,remove}{,Sync}
    {fs,fs-extra}.create{Read,Write}Stream readfile readfilesync writefile writefilesync Bun.file Deno.readTextFile`,
  ),
  sink('path', '{fs,fs.promises}.{rename,copyFile}{,Sync}', { arg: [0, 1] }),
  sink('path', '*.{sendFile,download,mv}', {
    when: (call) => !is.option(call, 'root') && is.on(/res|reply|file/i)(call),
  }),
  sink('ldap', '*.search', {
    when: is.on(/ldap|client/i),
    arg: (call) => (is.fileSays(/ldap/i)(call) ? [is.option(call, 'filter')] : []),
  }),
  sink('xpath', 'xpath.{select,select1,evaluate,parse} document.evaluate'),
  check('xxe', '*.{parseXml,parseXmlString}', is.isOn('noent')),
  sink('deserialize', '*.unserialize unserialize funcster.deepDeserialize cryo.parse'),
  sink('header', '{res,response}.{setHeader,header,set}', { arg: [0, 1], needsSource: true }),
  sink('redirect', '{res,response,reply,ctx,c}.redirect res.location location.{assign,replace}', {
    arg: -1,
  }),
  sink('redirect', 'NextResponse.redirect navigation.redirect redirect'),
  settingSink('redirect', 'href location', { when: is.of(/location|window/), needsSource: true }),
  sink(
    'ssrf',
    `fetch node-fetch axios got needle request ky {axios,got,superagent,needle,ky,undici,httpService}.{get,post,put,patch,delete,head,request,fetch}
    {http,https}.{get,request} page.goto`,
    {
      arg: is.address(),
      when: (call) => !call.node.isNew && !isInBrowser(call),
    },
  ),
  sink('regex', 'RegExp'),
  sink(
    'assign',
    '*.{create,update,insertOne,findByIdAndUpdate,findOneAndUpdate,updateOne,save,build} Object.assign User Account',
    { arg: is.wholeBodies, needsSource: true, when: is.not(is.on(/hash|hmac|cipher|service/i)) },
  ),

  cleaner(
    'all',
    'Number parseint parsefloat Number.{parseInt,parseFloat} BigInt ObjectId Date *.{digest,toFixed,toISOString} bcrypt.{hash,hashSync} tagged~template jsx~element Math.{abs,min,max}',
  ),
  cleaner(
    'all',
    'Number.{isInteger,isFinite,isSafeInteger} isfinite ObjectId.isValid validator.{isInt,isNumeric,isAlphanumeric,isUUID,isIP,isFQDN} uuid.validate net.{isIP,isIPv4}',
    { by: 'testing' },
  ),
  cleaner(['nosql', 'assign'], '*.{parse,safeParse,parseAsync,validate}', {
    when: is.on(/schema|zod|joi/i),
  }),
  cleaner(['nosql'], 'String'),
  cleaner(['assign'], '{_,lodash}.pick'),
  cleaner(
    HTML,
    '{DOMPurify,isomorphic-dompurify,DOMPurify.default,purify}.sanitize xss xss.filterXSS escape-html sanitize-html {he,html-entities}.{encode,escape} {_,lodash,lodash-es,validator}.escape',
  ),
  cleaner('all', 'slugify.default'),
  cleaner(FILE_NAME, 'sanitize-filename filenamify'),
  cleaner(['regex'], 'escape-string-regexp *.escapeRegExp RegExp.escape'),
  cleaner(['nosql'], 'mongo-sanitize *.sanitizeFilter'),
  check(
    'unrestricted-upload',
    '*.mv',
    is.takesAnyFile(({ receiver }) => receiver),
  ),
  cleaner(['log', 'header', 'code', 'nosql'], 'JSON.stringify'),
  cleaner(URL_ENCODED, 'encodeuricomponent querystring.{escape,stringify}'),
  cleaner(
    ['sql'],
    '{mysql,mysql2,connection,conn,pool,db,sql,sqlstring,sequelize}.{escape,escapeId,format} pg-format',
  ),
  cleaner(FILE_NAME, 'path.{basename,extname}'),
  cleaner(['normalised'], 'path.normalize *.{realpath,realpathSync}'),

  check(
    'weak-password-hash',
    '*.createHash',
    is.both(
      is.argumentIs(0, /^(md5|sha-?\d*)$/i),
      is.either(isForPassword, is.functionSays(/createHash \w+ update (\w+ ){0,2}\w*password/i)),
    ),
  ),
  check('weak-password-hash', 'md5 sha1 {CryptoJS,crypto-js}.{MD5,SHA1,SHA256}', isForPassword),
  check('weak-hash', '*.createHash createhash subtle.digest', is.argumentIs(0, WEAK_HASH)),
  check('weak-hash', 'md5 sha1 CryptoJS.{MD5,SHA1} crypto-js.{MD5,SHA1}'),
  check('weak-cipher', '*.{createCipheriv,createDecipheriv}', is.argumentIs(0, WEAK_CIPHER)),
  check('weak-cipher', 'crypto.{createCipher,createDecipher} {DES,TripleDES,RC4}.encrypt'),
  setting('weak-cipher', 'mode', is.says(/\bECB$/)),
  check('fixed-iv', '*.createCipheriv', is.fixed(2)),
  check(
    'hardcoded-key',
    '*.{createCipheriv,createDecipheriv,createHmac} {jwt,jsonwebtoken}.{sign,verify} AES.encrypt',
    is.fixed(1),
  ),
  check('fixed-salt', '*.{pbkdf2,pbkdf2Sync,scrypt,scryptSync}', is.fixed(1)),
  setting(
    'tls-verification-off',
    'NODE_TLS_REJECT_UNAUTHORIZED',
    ({ value }) => String(value.constant) === '0',
  ),
  check(
    'jwt-unverified',
    '{jwt,jsonwebtoken}.decode jose.decodeJwt',
    is.not(is.either(is.functionSays(/verify|passport/i), isInBrowser)),
  ),
  check('cookie-not-secure', '{res,response}.cookie', cookieLacks('secure')),
  check(
    'cookie-readable-by-scripts',
    '{res,response}.cookie',
    is.both(is.argumentIs(0, /session|token|auth|jwt|sid/i), cookieLacks('httpOnly')),
  ),
  check('cookie-not-secure', 'express-session', (call) => {
    const cookie = is.option(call, 'cookie');
    return (
      call.args[0]?.fields !== undefined &&
      !call.args[0].rest &&
      (!cookie || cookie.fields?.has('secure') === false)
    );
  }),
  check(
    'cors-open',
    'cors *.enableCors',
    (call) => call.args.length === 0 || is.option(call, 'origin')?.constant === true,
  ),
  setting('csrf-disabled', 'csrf csrfPrevention checkOrigin', is.isFalse),
  check('debug-mode', 'errorhandler', is.not(is.fileSays(/NODE_ENV|development/))),
  check('loose-permissions', 'fs.{chmod,chmodSync} fs.promises.chmod', is.modeAllows(1)),
];
