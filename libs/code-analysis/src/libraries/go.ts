import { isSentAsText } from '../values/contexts.js';
import { formatCall } from '../values/strings.js';
import { HOLE } from '../values/value.js';
import { isForPassword } from './common.js';
import * as is from './conditions.js';
import {
  check,
  cleaner,
  FILE_NAME,
  HTML,
  type Row,
  sink,
  source,
  URL_ENCODED,
  type When,
  WHEN_CALLED,
} from './rows.js';

export const NAMESPACES =
  'fmt os exec http strings strconv filepath path ioutil io sql log json url regexp rand template html errors';

const isToResponse: When = ({ args, node }) =>
  /ResponseWriter|\.Writer$/.test(args[0]?.path ?? '') &&
  !/^io\.|bufio/.test(args[0]?.path ?? '') &&
  node.args.length > 1;
const isHtmlResponse = is.not(is.isNotPage);

export const ROWS: Row[] = [
  source(
    'request',
    `{Request,r,req}.{URL,Form,PostForm,Header,Body,FormValue,PostFormValue,FormFile,Cookie,PathValue,Referer,UserAgent,RequestURI}
    {gin.Context,echo.Context,fiber.Ctx,c}.{Query,DefaultQuery,Param,Params,PostForm,DefaultPostForm,QueryParam,FormValue,FormFile,GetHeader,Cookie} mux.Vars chi.URLParam`,
  ),
  source(
    'request',
    '*.{ShouldBind,ShouldBindJSON,ShouldBindQuery,BindJSON,BodyParser} {Context,c}.Bind',
    { ...WHEN_CALLED, fills: 0 },
  ),
  source('request', 'NewDecoder.Decode', {
    fills: 0,
    when: ({ receiver }) => receiver?.taints.some(({ origin }) => origin === 'request') === true,
  }),
  source('tool', 'CallToolRequest.{RequireString,GetString,GetArguments} Params.Arguments'),
  source('local', 'os.{Args,Stdin} flag.{Arg,Args,String}'),
  source(
    'archive',
    '{zip.File,tar.Header,zip.OpenReader.File,zip.NewReader.File,zip.Reader.File,tar.NewReader.Next,tar.Reader.Next}.Name',
  ),
  source(
    'random',
    'rand.{Intn,Int,Int31,Int63,Int31n,Int63n,IntN,Uint32,Uint64,Float64} rand.New.{Intn,Int,Int63}',
    { when: is.not(is.on(/crypto/)) },
  ),
  source('random', 'math.rand.Read', { fills: 0 }),

  sink('sql', '*.{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,MustExec,Raw}', {
    arg: ({ args }) => [/context|ctx/i.test(args[0]?.path ?? '') ? args[1] : args[0]],
    when: is.both(is.isSql, is.not(is.on(/Stmt|Prepare\./i))),
  }),
  sink('sql', '*.{QueryContext,QueryRowContext,ExecContext,PrepareContext}', {
    arg: 1,
    when: is.not(is.on(/Stmt|Prepare\./i)),
  }),
  sink('sql', '*.{Where,Or,Having,Joins}', { when: is.hasText }),
  sink('sql', '*.{Order,Group}', { when: is.on(/db|gorm/i), needsSource: true }),
  sink('command', 'exec.Command syscall.Exec os.StartProcess', { arg: is.commandParts }),
  sink('command', 'exec.CommandContext', { arg: (call) => is.commandParts(call, 1) }),
  sink('code', '{goja.New,vm}.RunString otto.New.Run *.DoString'),
  // A Go template reads the data and calls the functions that it is given, and can run nothing else.
  sink('template', 'template.*.Parse', { isMinor: is.always }),
  sink('xss', 'template.{HTML,JS,HTMLAttr}'),
  sink('xss', 'ResponseWriter.Write Writer.WriteString', {
    when: isHtmlResponse,
    arg: ({ args }) => args.filter(isSentAsText),
    needsSource: true,
  }),
  sink('xss', 'fmt.Fprintf', {
    arg: (call) => [formatCall(call, 1)],
    when: is.both(is.either(isToResponse, is.writesHtml), isHtmlResponse),
  }),
  sink('xss', 'fmt.{Fprint,Fprintln} io.WriteString', {
    arg: ({ args }) => args.slice(1),
    when: is.both(isToResponse, isHtmlResponse),
  }),
  sink(
    'path',
    '{os,ioutil}.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll,Rename} {Context,c}.{File,FileAttachment,SendFile}',
    { isMinor: ({ name }) => name.startsWith('mkdir') },
  ),
  sink('path', 'http.ServeFile', { arg: 2 }),
  sink('path', '*.SaveUploadedFile', { arg: 1 }),
  sink('ldap', 'ldap.NewSearchRequest', { arg: [0, 6] }),
  sink(
    'xpath',
    '{xmlquery,htmlquery}.{Find,FindOne,Query,QueryAll} {xpath,xmlpath}.{Compile,MustCompile}',
    { arg: -1 },
  ),
  sink('redirect', 'http.Redirect', { arg: 2 }),
  sink('redirect', '{Context,Ctx,c}.Redirect', { arg: 'all' }),
  sink('ssrf', '{http,Client,DefaultClient}.{Get,Post,Head,PostForm}'),
  sink('ssrf', 'http.NewRequest net.Dial', { arg: 1 }),
  sink('ssrf', 'http.NewRequestWithContext', { arg: 2 }),
  sink('log', 'log.{Printf,Println,Print}', {
    arg: (call) => (call.name === 'printf' ? [formatCall(call)] : call.args),
    needsSource: true,
  }),

  cleaner('all', 'strconv.{Atoi,ParseInt,ParseUint,ParseFloat,ParseBool} uuid.Parse', {
    by: 'failing',
  }),
  cleaner('all', 'len strconv.Itoa'),
  cleaner(HTML, '{html.EscapeString,template.HTMLEscapeString} json.Marshal'),
  cleaner(URL_ENCODED, 'url.{QueryEscape,PathEscape}'),
  cleaner(['xss'], 'bluemonday.*.{Sanitize,SanitizeBytes}'),
  cleaner(['regex'], 'regexp.QuoteMeta'),
  check(
    'unrestricted-upload',
    '*.SaveUploadedFile',
    is.takesAnyFile(({ args }) => args[1]),
  ),
  cleaner(['log'], 'strconv.Quote'),
  cleaner(FILE_NAME, '{filepath,path}.{Base,Ext} *.SecureJoin'),
  cleaner(FILE_NAME, 'filepath.IsLocal fs.ValidPath', { by: 'testing' }),
  // Cleaning a path that starts at the root drops every `..`.
  cleaner(FILE_NAME, '{filepath,path}.Clean', { when: ({ args }) => args[0]?.text === `/${HOLE}` }),
  cleaner(['normalised'], '{filepath,path}.{Clean,Abs,EvalSymlinks,Rel}'),

  check('weak-password-hash', '{md5,sha1}.Sum sha256.Sum256 sha512.Sum512', isForPassword),
  check('weak-hash', '{md5,sha1,md4,ripemd160}.{New,Sum}'),
  check('weak-cipher', 'des.{NewCipher,NewTripleDESCipher} {rc4,blowfish}.NewCipher'),
  check('weak-key-size', 'rsa.GenerateKey', is.isBelow(2048, 1)),
  check('fixed-iv', 'cipher.{NewCBCEncrypter,NewCFBEncrypter,NewCTR,NewOFB} *.Seal', is.fixed(1)),
  check('hardcoded-key', 'aes.NewCipher *.SignedString', ({ args }) => is.isFixed(args[0])),
  check('fixed-salt', '{pbkdf2,scrypt}.Key argon2.IDKey', is.fixed(1)),
  check('tls-verification-off', 'ssh.InsecureIgnoreHostKey'),
  check('jwt-unverified', '*.ParseUnverified'),
  check('cors-open', 'cors.{AllowAll,Default}'),
  check(
    'cookie-not-secure',
    'http.SetCookie',
    is.both(({ args }) => args[1]?.fields !== undefined, is.lacks('Secure')),
  ),
  check('cookie-not-secure', '{Context,c}.SetCookie', ({ args }) => args[5]?.constant === false),
  check('debug-mode', 'gin.SetMode', is.argumentsSay(/DebugMode/)),
  check('loose-permissions', 'os.{Chmod,Mkdir,MkdirAll}', is.modeAllows(1)),
  check('loose-permissions', '{os,ioutil}.{WriteFile,OpenFile}', is.modeAllows(2)),
];
