import { isInPasswordFunction, WEAK_HASH } from './common.js';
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
} from './rows.js';

export const NAMESPACES = '';

const resolvesEntities = is.functionSays(/XmlUrlResolver|DtdProcessing Parse/);

export const ROWS: Row[] = [
  source(
    'request',
    '{Request,HttpRequest,req}.{Query,QueryString,Form,Params,Headers,Cookies,Body,RawUrl,InputStream,RouteValues,Files} IFormFile.FileName',
  ),
  source('request', 'TcpClient.GetStream WebClient.{OpenRead,DownloadString}'),
  source('local', 'Console.ReadLine Environment.GetCommandLineArgs'),
  source('archive', '{ZipArchiveEntry,entry,Entries}.FullName'),
  source('random', '{Random,Random.Shared}.{Next,NextDouble,NextInt64}'),
  source('random', 'Random.NextBytes', { fills: 0 }),

  sink(
    'sql',
    '{Sql,MySql,Npgsql,SQLite,Oracle,OleDb,Odbc}{Command,DataAdapter} *.{FromSqlRaw,SqlQueryRaw,ExecuteSqlRaw,ExecuteSqlRawAsync,ExecuteSqlCommand,CreateSQLQuery}',
  ),
  sink(
    'sql',
    '*.{Query,QueryFirst,QueryFirstOrDefault,QuerySingle,Execute,ExecuteScalar}{,Async}',
    { when: is.isSql },
  ),
  settingSink('sql', 'CommandText'),
  cleaner(
    'all',
    '*.{FromSql,FromSqlInterpolated,ExecuteSql,ExecuteSqlInterpolated,SqlQuery}{,Async}',
  ),
  sink('nosql', 'BsonDocument.Parse BsonJavaScript'),
  sink('command', 'Process.Start ProcessStartInfo', {
    arg: ({ args }) => args.slice(0, 2).filter(({ fields }) => !fields),
  }),
  settingSink('command', 'Arguments', { when: is.of(/StartInfo/i) }),
  settingSink('command', 'FileName', { when: is.of(/StartInfo/i), needsSource: true }),
  sink('code', 'CSharpScript.{EvaluateAsync,RunAsync} *.{CompileAssemblyFromSource,AddScript}', {
    arg: 'all',
  }),
  sink('reflection', 'Type.GetType Assembly.{Load,LoadFrom,LoadFile} Activator.CreateInstance', {
    arg: 'all',
  }),
  sink('template', 'Razor.{Parse,RunCompile} Template.Parse Handlebars.Compile'),
  sink('xss', '{Response,HttpResponse}.{Write,WriteAsync} Html.Raw HtmlString MarkupString'),
  sink('xss', 'Content', { when: is.argumentsSay(/text\/html/) }),
  settingSink('xss', 'InnerHtml'),
  sink(
    'path',
    'File.{ReadAllText,ReadAllBytes,ReadAllLines,WriteAllText,WriteAllBytes,AppendAllText}{,Async} File.{Open,OpenRead,OpenWrite,OpenText,Create,Delete,Copy,Move} FileStream PhysicalFile Directory.{Delete,GetFiles} *.{ExtractToFile,SaveAs,TransmitFile}',
  ),
  sink('path', 'StreamReader StreamWriter', {
    when: ({ args }) => !/Stream|Body/.test(args[0]?.path ?? ''),
  }),
  settingSink('ldap', 'Filter', { when: is.of(/Search/i) }),
  sink('ldap', 'DirectorySearcher DirectoryEntry', { arg: 'all' }),
  sink(
    'xpath',
    '*.{SelectNodes,SelectSingleNode,XPathSelectElement,XPathSelectElements} {XPathNavigator,CreateNavigator}.{Select,Evaluate,Compile}',
  ),
  setting('xxe', 'XmlResolver', is.says(/XmlUrlResolver/)),
  sink('xxe', 'XmlReader.Create XmlTextReader', { when: resolvesEntities }),
  sink(
    'deserialize',
    '{BinaryFormatter,SoapFormatter,LosFormatter,NetDataContractSerializer,ObjectStateFormatter}.Deserialize',
  ),
  setting('unsafe-deserialization', 'TypeNameHandling', is.says(/All|Auto|Objects/)),
  sink('header', '{Response,HttpResponse}.{AddHeader,AppendHeader} Response.Headers.{Add,Append}', {
    arg: 1,
    needsSource: true,
  }),
  sink('redirect', 'Redirect RedirectPermanent RedirectResult'),
  sink(
    'ssrf',
    '*.{GetAsync,GetStringAsync,GetByteArrayAsync,GetStreamAsync,PostAsync,GetFromJsonAsync,DownloadString,DownloadData,DownloadFile} WebRequest.Create',
    // In `client.Albums.GetAsync(id)` the argument is no address.
    { when: is.on(/(client|http|WebRequest)\w*\.\w+( |$)/i) },
  ),
  sink('ssrf', 'HttpRequestMessage', { arg: 1 }),
  sink('regex', 'Regex'),
  sink('regex', 'Regex.{IsMatch,Match,Replace}', { arg: 1 }),
  sink('format', 'String.Format', { needsSource: true, arg: is.wholeFormat }),
  check(
    'mass-assignment',
    'TryUpdateModel TryUpdateModelAsync UpdateModel',
    ({ args }) => args.length === 1,
  ),

  cleaner(
    'all',
    '{int,long,Int32,Int64,double,decimal,bool,Guid,DateTime}.Parse Convert.{ToInt32,ToInt64,ToDouble,ToBoolean}',
    { by: 'throwing' },
  ),
  cleaner('all', '{int,long,Int32,Int64,double,decimal,Guid,IPAddress}.TryParse', {
    by: 'testing',
  }),
  cleaner(['redirect'], '*.IsLocalUrl', { by: 'testing' }),
  cleaner(HTML, 'HtmlEncoder.*.Encode SecurityElement.Escape HtmlSanitizer.Sanitize'),
  cleaner(URL_ENCODED, '*.{UrlEncode,EscapeDataString}'),
  cleaner(['regex'], 'Regex.Escape'),
  cleaner(FILE_NAME, 'Path.{GetFileName,GetExtension,GetFileNameWithoutExtension}'),
  cleaner(['normalised'], 'Path.GetFullPath'),

  check('weak-password-hash', '{MD5,SHA1,SHA256,SHA512}.{Create,HashData}', isInPasswordFunction),
  check('weak-hash', '{MD5,SHA1}.{Create,HashData} {MD5,SHA1}CryptoServiceProvider SHA1Managed'),
  check('weak-hash', 'HashAlgorithm.Create', is.argumentIs(0, WEAK_HASH)),
  check('weak-cipher', '{DES,TripleDES,RC2}.Create {DES,TripleDES,RC2}CryptoServiceProvider'),
  setting('weak-cipher', 'Mode', is.says(/CipherMode ECB/)),
  check('weak-key-size', 'RSA.Create RSACryptoServiceProvider', is.isBelow(2048)),
  check('hardcoded-key', 'SymmetricSecurityKey HMACSHA256 *.CreateEncryptor', is.fixed(0)),
  check('fixed-salt', 'Rfc2898DeriveBytes', is.fixed(1)),
  check('hardcoded-password', 'NetworkCredential', is.fixed(1)),
  setting(
    'tls-verification-off',
    'ServerCertificateValidationCallback ServerCertificateCustomValidationCallback',
    is.says(/(^|Callback )true$|DangerousAcceptAny/),
  ),
  check('csrf-disabled', 'IgnoreAntiforgeryToken *.DisableAntiforgery'),
  check('cors-open', '*.AllowAnyOrigin'),
  check('cors-open', '*.SetIsOriginAllowed', is.argumentsSay(/Allowed true$/)),
  check(
    'cookie-not-secure',
    'Response.Cookies.{Append,Add} HttpResponse.Cookies.Add',
    is.not(is.functionSays(/\bSecure\b/)),
  ),
  check('debug-mode', '*.UseDeveloperExceptionPage', is.not(is.functionSays(/IsDevelopment/))),
];
