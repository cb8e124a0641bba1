import { wordsOf } from '../ir/walk.js';
import type { CallSite } from '../values/sites.js';
import { withBefore } from '../values/taint.js';
import { CLEAN, type Value } from '../values/value.js';
import { isInPasswordFunction, WEAK_CIPHER, WEAK_HASH } from './common.js';
import * as is from './conditions.js';
import {
  caution,
  check,
  cleaner,
  FILE_NAME,
  HTML,
  type Row,
  settingSink,
  sink,
  source,
  URL_ENCODED,
} from './rows.js';

export const NAMESPACES = 'java javax jakarta org com';

const isHardened = is.fileSays(
  /disallow-doctype-decl|external-general-entities|ACCESS_EXTERNAL_DTD|SUPPORT_DTD|IS_SUPPORTING_EXTERNAL_ENTITIES|FEATURE_SECURE_PROCESSING/,
);
const isOnResponse = is.on(/getWriter|getOutputStream|JspWriter/);

/** A `File` is then judged where it is opened, which may be after a check. */
const checksOrOpensFile = is.functionSays(
  /getCanonical|normalize|toRealPath|File(In|Out)putStream|FileReader|FileWriter/,
);

/** In `new File(folder, name)` the name lies under the folder. */
function fileParts({ args: [first = CLEAN, name = CLEAN] }: CallSite): Value[] {
  return [{ ...name, taints: withBefore(name.taints, (before) => `/${before}`) }, first];
}

export const ROWS: Row[] = [
  source(
    'request',
    `*.{getParameter,getParameterValues,getParameterMap,getParameterNames,getQueryString,getCookies,getOriginalFilename,getSubmittedFileName}
    {request,req,HttpServletRequest}.{getHeader,getHeaders,getHeaderNames,getInputStream,getReader,getRequestURI,getRequestURL,getPathInfo,getPart}
    ctx.{queryParam,formParam,pathParam} {req,request}.queryParams`,
  ),
  source('request', 'Socket.getInputStream'),
  source('error', 'ExceptionUtils.getStackTrace Throwables.getStackTraceAsString'),
  source('local', 'System.in'),
  source('archive', '{ZipEntry,JarEntry,ZipArchiveEntry,TarArchiveEntry,getNextEntry}.getName'),
  source(
    'random',
    'Math.random {Random,ThreadLocalRandom.current}.{nextInt,nextLong,nextDouble,nextFloat,nextGaussian,ints} RandomStringUtils.{random,randomAlphanumeric,randomNumeric,randomAlphabetic}',
    { when: is.not(is.on(/SecureRandom/)) },
  ),
  source('random', 'Random.nextBytes', { fills: 0, when: is.not(is.on(/SecureRandom/)) }),

  sink(
    'sql',
    '*.{executeQuery,executeUpdate,executeLargeUpdate,prepareStatement,prepareCall,addBatch,createQuery,createNativeQuery,createSQLQuery,queryForObject,queryForList,queryForMap,queryForRowSet,queryForLong,queryForInt,batchUpdate,rawQuery,execSQL}',
  ),
  sink('sql', '*.{execute,query,update}', { when: is.isSql }),
  sink('nosql', '{Document,BasicDBObject}.parse BasicQuery Filters.where'),
  sink('command', '{Runtime,getRuntime}.exec', {
    arg: (call) => [
      ...(call.args[0]?.items
        ? is.commandParts({ ...call, args: call.args.slice(0, 1) })
        : [call.args[0]]),
      call.args[1],
    ],
  }),
  sink('command', 'ProcessBuilder ProcessBuilder.command', { arg: is.commandParts }),
  sink('command', 'CommandLine.parse'),
  sink(
    'code',
    '{ScriptEngine,engine,getEngineByName}.eval GroovyShell.{evaluate,parse} *.parseExpression {MVEL,ELProcessor}.eval Ognl.getValue',
  ),
  sink('reflection', 'Class.forName *.loadClass', { isMinor: is.testsType }),
  sink('reflection', '{InitialContext,Context}.lookup'),
  sink('template', '{Velocity,VelocityEngine}.evaluate', { arg: 3 }),
  sink('template', 'freemarker.*.Template Jinjava.render Handlebars.compileInline', { arg: 'all' }),
  sink('xss', '*.{print,println,write,append,printf,format}', {
    arg: 'all',
    when: is.both(isOnResponse, is.not(is.isNotPage)),
  }),
  sink('xss', '*.{print,println,write,ok,body}', {
    when: is.both(is.writesHtml, is.not(is.on(/System/))),
  }),
  sink('path', 'File', { arg: fileParts, when: is.not(checksOrOpensFile) }),
  sink(
    'path',
    'FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile FileSystemResource',
  ),
  sink(
    'path',
    'Files.{readAllBytes,readString,readAllLines,lines,write,writeString,newInputStream,newOutputStream,newBufferedReader,newBufferedWriter,delete,deleteIfExists,createFile} *.transferTo UrlResource',
  ),
  sink('path', 'Files.{copy,move}', {
    arg: ({ args, node }) =>
      args.filter(
        ({ path }, at) => !/Stream/.test(`${path} ${wordsOf(node.args[at]?.value ?? node)}`),
      ),
  }),
  sink(
    'ldap',
    '{DirContext,InitialDirContext,LdapContext,InitialLdapContext,ctx,ldapTemplate}.search',
    { arg: [0, 1] },
  ),
  sink('xpath', '{XPath,newXPath}.{evaluate,compile} *.{selectNodes,selectSingleNode}'),
  sink(
    'xxe',
    '{DocumentBuilder,newDocumentBuilder,SAXParser,newSAXParser,XMLReader}.parse SAXReader.read SAXBuilder.build *.{createXMLStreamReader,createXMLEventReader} Unmarshaller.unmarshal',
    { when: is.not(isHardened) },
  ),
  sink(
    'deserialize',
    'ObjectInputStream XMLDecoder *.fromXML SerializationUtils.deserialize Yaml.{load,loadAll}',
    { when: is.not(is.fileSays(/ObjectInputFilter|resolveClass|SafeConstructor|allowTypes/)) },
  ),
  caution(
    'xxe',
    '*.{newDocumentBuilder,newSAXParser,createXMLReader}',
    is.not(is.either(isHardened, is.functionSays(/\b(parse|newDocument)\b/))),
  ),
  check('unsafe-deserialization', '*.enableDefaultTyping'),
  sink('header', '{response,resp,res,HttpServletResponse}.{setHeader,addHeader}', {
    arg: 1,
    needsSource: true,
  }),
  sink('redirect', '*.sendRedirect RedirectView'),
  sink('include', '*.getRequestDispatcher', { needsSource: true }),
  sink('ssrf', '*.{openConnection,openStream}', { arg: 'receiver' }),
  sink(
    'ssrf',
    'RestTemplate.{getForObject,getForEntity,postForObject,postForEntity,exchange} HttpGet HttpPost Jsoup.connect {HttpRequest,WebClient}.*.uri HttpRequest.newBuilder Builder.url',
  ),
  sink('regex', 'Pattern.compile'),
  sink('format', 'String.format System.out.{printf,format}', {
    needsSource: true,
    arg: is.wholeFormat,
  }),
  sink('session', '{getSession,HttpSession}.{setAttribute,putValue}', { arg: [0, 1] }),
  sink('assign', 'BeanUtils.populate', { arg: 1, needsSource: true }),
  settingSink('redirect', 'Location', { needsSource: true, when: is.of(/header/i) }),

  cleaner(
    'all',
    'Integer.{parseInt,valueOf} Long.{parseLong,valueOf} Double.parseDouble Boolean.parseBoolean UUID.fromString',
    { by: 'throwing' },
  ),
  cleaner('all', '*.{length,size,hashCode,digest,getClass}'),
  cleaner('all', 'StringUtils.{isNumeric,isAlphanumeric}', { by: 'testing' }),
  cleaner(
    HTML,
    'Encode.{forHtml,forHtmlContent,forHtmlAttribute,forJavaScript} Jsoup.clean PolicyFactory.sanitize',
  ),
  cleaner(URL_ENCODED, 'URLEncoder.encode *.encodeForURL'),
  check(
    'unrestricted-upload',
    '*.transferTo',
    is.takesAnyFile(({ args, receiver, path }) =>
      /Multipart/.test(path) && receiver?.taints.length ? args[0] : undefined,
    ),
  ),
  cleaner(['regex'], 'Pattern.quote'),
  cleaner(FILE_NAME, '{FilenameUtils,File}.getName {Path,get,of}.getFileName'),
  cleaner(['normalised'], '*.{getCanonicalPath,getCanonicalFile,normalize,toRealPath}'),

  check('weak-password-hash', 'MessageDigest.getInstance', isInPasswordFunction),
  check('weak-hash', 'MessageDigest.getInstance', is.argumentIs(0, WEAK_HASH)),
  check('weak-hash', 'DigestUtils.{md5,md5Hex,sha1,sha1Hex,md5DigestAsHex} Hashing.{md5,sha1}'),
  check('weak-password-hash', 'NoOpPasswordEncoder.getInstance'),
  // A bare `AES` means ECB. With RSA, `ECB` is only a name.
  check(
    'weak-cipher',
    'Cipher.getInstance',
    is.both(
      is.either(is.argumentIs(0, WEAK_CIPHER), is.argumentIs(0, /^AES$/)),
      is.not(is.argumentIs(0, /^RSA/)),
    ),
  ),
  check(
    'weak-key-size',
    'KeyPairGenerator.initialize',
    is.both(is.isBelow(2048), is.functionSays(/\b(RSA|DSA|DH)\b/)),
  ),
  check('fixed-iv', 'IvParameterSpec', is.fixed(0)),
  check('fixed-iv', 'GCMParameterSpec', is.fixed(1)),
  check(
    'hardcoded-key',
    'SecretKeySpec Algorithm.HMAC256 Keys.hmacShaKeyFor *.setSigningKey',
    is.fixed(0),
  ),
  check('hardcoded-key', '*.signWith', is.fixed(1)),
  check('fixed-salt', 'PBEKeySpec', is.fixed(1)),
  check('hardcoded-password', 'DriverManager.getConnection', is.fixed(2)),
  check('tls-verification-off', 'NoopHostnameVerifier TrustAllStrategy TrustSelfSignedStrategy'),
  check(
    'tls-verification-off',
    '*.{setHostnameVerifier,setDefaultHostnameVerifier,hostnameVerifier,setSSLHostnameVerifier}',
    is.argumentsSay(/Verifier true$|ALLOW_ALL|Noop/),
  ),
  check(
    'old-tls-version',
    'SSLContext.getInstance',
    is.argumentIs(0, /^(SSL(v[23])?|TLSv1(\.1)?)$/),
  ),
  check(
    'jwt-unverified',
    '*.{parseClaimsJwt,parsePlaintextJwt,parseUnsecuredClaims} JWT.decode',
    is.not(is.functionSays(/\bverify/)),
  ),
  // Before 0.12, JJWT's `parse` takes a token with no signature even when it has a key.
  check('jwt-unverified', 'Jwts.*.parse', is.on(/setSigningKey/)),
  check('csrf-disabled', 'csrf.disable'),
  check('csrf-disabled', '*.csrf', is.argumentsSay(/csrf (\w+ )?disable/)),
  check('cors-open', 'CrossOrigin', ({ args, named }) => args.length + named.size === 0),
  check(
    'cors-open',
    'CrossOrigin *.{allowedOrigins,addAllowedOrigin,allowedOriginPatterns}',
    is.argumentIs(0, /^\*$/),
  ),
  check(
    'cookie-readable-by-scripts',
    'Cookie',
    is.both(is.argumentIs(0, /session|token|auth|jwt/i), is.not(is.functionSays(/setHttpOnly/))),
  ),
  check(
    'cookie-not-secure',
    '*.addCookie',
    is.both(is.functionSays(/\bCookie\b/), is.not(is.functionSays(/setSecure/))),
  ),
];
