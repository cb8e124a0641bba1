// What a tool's schema shows that it can do, whatever it is called.
import { isObject, nameWords, type Tool } from '../model/tool.js';
import { words } from '../text/patterns.js';
import type { Capability } from './capability.js';

export interface Parameter {
  /** As lower-case words. */
  name: string;
  about: string;
  format: unknown;
  /** It takes any text, and not one of a list. */
  isFree: boolean;
}

export interface Context {
  /** The tool's name and what it says that it does, in lower case. */
  said: string;
  isOpenWorld: boolean;
  parameters: Parameter[];
}

const MAX_PARAMETERS = 100;

export function parametersIn({ inputSchema }: Tool): Parameter[] {
  const properties = isObject(inputSchema?.properties) ? inputSchema.properties : {};
  return Object.entries(properties)
    .slice(0, MAX_PARAMETERS)
    .map(([name, schema]) => {
      const { description, format, type, enum: choices } = isObject(schema) ? schema : {};
      return {
        name: nameWords(name.slice(0, 100)),
        about: typeof description === 'string' ? description.slice(0, 200).toLowerCase() : '',
        format,
        isFree: !choices && !['boolean', 'number', 'integer'].includes(type as string),
      };
    });
}

const LOADS = words(
  'fetch(?:es)?|downloads?|scrapes?|crawls?|loads?|navigates?|visits?|opens?|reads?|requests?',
  'extracts?|converts?|screenshots?|summari[sz]es?|brows(?:e|es)|web ?pages?|websites?',
);

/** An address that is only stored, or that must be on one service, is no way out. */
const FIXED_HOST = words(
  'github|gitlab|youtube|figma|notion|linkedin|twitter|jira|confluence|slack|spotify|arxiv|reddit',
  'repo(?:sitory)?|callback|redirect|avatar|icon|database|connection|resource|region',
);

function isAnyUrl({ name, about, format }: Parameter, { said, isOpenWorld }: Context): boolean {
  const isUrl =
    format === 'uri' ||
    format === 'url' ||
    /\b(?:urls?|href)$/.test(name) ||
    /^(?:\w+ ){0,2}urls?\b/.test(about);
  if (!isUrl || FIXED_HOST.test(`${name} ${about}`)) return false;
  // An `issue_url` names a thing of one service, which is reason enough for that hint.
  return (isOpenWorld && !/ urls?$/.test(name)) || LOADS.test(`${said} ${about}`);
}

const PROGRAM =
  /\b(?:shell|bash|terminal|cli|system|powershell) (?:command|script)|\b(?:command(?: line)?|code|script|javascript) to (?:be )?(?:run|execute|evaluate)/;

function isProgram({ name, about }: Parameter, { said }: Context): boolean {
  if (/^(?:shell|bash) (?:command|script)$|^(?:python|js|javascript) code$/.test(name)) return true;
  const isNamedSo = /^(?:commands?|cmd|command line|script|code|expression)$/.test(name);
  if (!isNamedSo || /\b(?:sql|redis|query|voice)\b/.test(`${about} ${said}`)) return false;
  return (
    PROGRAM.test(about) || (/^c(?:ommand|md)$/.test(name) && /\b(?:runs?|exec\w*)\b/.test(said))
  );
}

const isSql = ({ name, about }: Parameter): boolean =>
  /^(?:sql|query|statement)\b/.test(name) && /\bsql\b/.test(`${name} ${about}`);

const isWritingSql = (parameter: Parameter, { said }: Context): boolean =>
  isSql(parameter) &&
  !/read.?only|\bselect\b|\b(?:explain|validate|analy[sz]e|read)\b/.test(
    `${said} ${parameter.about}`,
  );

function isWrittenPath({ name, about }: Parameter, { parameters, said }: Context): boolean {
  if (!/\b(?:path|file ?name|file ?path)$/.test(name)) return false;
  const hasContent = parameters.some((other) => /^(?:file )?contents?$/.test(other.name));
  return (
    /\bto (?:write|overwrite)\b/.test(about) || (hasContent && /\b(?:sav|writ|stor)\w+/.test(said))
  );
}

const isRecipient = ({ name, about }: Parameter): boolean =>
  /^(?:bcc|recipients?|to email|webhook url)$/.test(name) ||
  (name === 'to' && /recipient|e-?mail|phone/.test(about));

export const PARAMETER_SIGNS: [Capability[], (one: Parameter, context: Context) => boolean][] = [
  // Whoever chooses a URL can put data in it.
  [['takes_untrusted_content', 'sends_data_out'], isAnyUrl],
  [['runs_code'], isProgram],
  [['reads_private_data'], isSql],
  [['destroys'], isWritingSql],
  [['writes_files'], isWrittenPath],
  [['sends_data_out'], isRecipient],
];
