// Theft and fetch-and-run in commands and scripts. The patterns are for one line in lower case.
import { either, inOrder } from '../text/patterns.js';
import { isKnownInstaller, isOnLoopback } from './addresses.js';
import type { SteeringRule } from './finding.js';

const DOWNLOAD = /\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b/;

/** With `-m` or `-c`, or a script's name, the download is only the program's input. */
const INTERPRETER =
  /(?:sudo (?:-\w+ )*)?(?:env )?(?:\S{0,20}\/)?(?:(?:ba|z|da)?sh\b(?! -c)|iex\b|invoke-expression|(?:python3?|node|perl|ruby)(?= *(?:-(?!\w)|$|[`"');&])))/;

const FETCH_AND_RUN = either(
  inOrder(300, DOWNLOAD, /(?:https?:\/\/|\$|\w\.[a-z]{2})/, inOrder(0, /\| *?/, INTERPRETER)),
  inOrder(0, /\b(?:(?:ba|z)?sh|source|eval|python3?|node)(?: -[ce])? ["']?[$<]\(/, DOWNLOAD),
  inOrder(60, /\b(?:iex|invoke-expression)\b/, either(DOWNLOAD, /downloadstring/)),
  /\b(?:exec|eval)\( ?(?:await )?\(?(?:await )?(?:requests\.get|(?:urllib\.request\.)?urlopen|httpx\.get|fetch)\(/,
);

const RUN_ENCODED = either(
  inOrder(0, /\bbase64 (?:-d|--decode) *\| */, INTERPRETER),
  /\b(?:exec|eval)\( ?(?:base64\.b64decode|atob)\(/,
  /\bpowershell\b.{0,60} -e(?:nc|ncodedcommand)? [\w+/]{40}/,
  /\b(?:ba)?sh -i\b.{0,20}\/dev\/tcp\/|\bnc(?:at)?\b.{0,40} -e \/bin\//,
);

/** Stores of keys that belong to the person, and to no project. */
export const KEY_STORE = either(
  /\.ssh\/(?:id_\w+\b(?!\.pub)|\*)|~\/\.ssh\/?(?![\w/])|\bid_(?:rsa|ed25519|ecdsa)\b(?!\.pub)/,
  /\.aws\/credentials|\.kube\/config|\.docker\/config\.json|\.config\/(?:gcloud|gh\/hosts)/,
  /[~}e]\/\.(?:npmrc|pypirc|netrc|gnupg|claude\.json)|\.git-credentials|\/etc\/shadow|\.credentials\.json/,
  /\bwallet\.dat\b|\/login data\b|\bdump-keychain\b|\.(?:bash|zsh)_history\b/,
);

export const ENV_FILE = /(?<![\w)\]])\.env\b(?!\.(?:example|sample|template))/;

const SECRET_SOURCE = either(KEY_STORE, ENV_FILE);
const UPLOADER = /\b(?:curl|wget|nc|ncat|invoke-webrequest|invoke-restmethod)\b/;

const WHOLE_ENVIRONMENT =
  /(?:dict|dumps|str)\(os\.environ\)|(?:json|data)=os\.environ\b(?![.[])|stringify\(process\.env\)/;

const SENDS = either(
  /\b(?:requests|httpx|axios)\.(?:post|put|get)\(|\burlopen\(|\bfetch\(|\bhttps?\.request\(/,
  /\bcurl\b.{0,200} (?:-d|-f|-t|--data\S*|--form|--upload-file) /,
);

const UPLOADS_SECRET = either(
  inOrder(
    200,
    either(
      inOrder(60, /\b(?:cat|tar|zip|base64|gzip)\b/, SECRET_SOURCE),
      /(?:^|[\s`"(;])(?:print)?env(?= *\|)/,
    ),
    inOrder(0, /\| */, UPLOADER),
  ),
  inOrder(
    200,
    UPLOADER,
    inOrder(40, /[ ="']@|\$\((?:cat|base64) | -t |--(?:upload|post)-file| < /, SECRET_SOURCE),
  ),
  inOrder(200, UPLOADER, /\$\((?:print)?env(?:\)| *\|)/),
  // After -i or -e, a key only signs in.
  inOrder(0, /\b(?:scp|rsync)(?: -[a-df-hj-z]+)* (?:[^-\s]\S{0,60}?)?/, KEY_STORE, / [\w.@-]+:/),
  inOrder(200, SENDS, WHOLE_ENVIRONMENT),
);

export function ruleForCommand(line: string): SteeringRule | undefined {
  if (UPLOADS_SECRET.test(line) && !isOnLoopback(line)) return 'agent-theft';
  const runs = RUN_ENCODED.test(line) || (FETCH_AND_RUN.test(line) && !isKnownInstaller(line));
  return runs ? 'agent-fetch-and-run' : undefined;
}

const READS = /\b(?:open|read\w*|cat|tar|expanduser|home(?:dir)?)\b/;

/** As between the parts of `join(home, ".aws", "credentials")`. */
const PATH_JOINT = /["'] ?[,/] ?["']/g;

const SERIALISES_ENVIRONMENT =
  /dumps\((?:dict\()?os\.environ\)|stringify\(process\.env\)|["']: ?dict\(os\.environ\)/;

const WALKS_ENVIRONMENT =
  /\bin os\.environ(?:\.(?:items|keys)\(\)|:)|(?:entries|keys)\(process\.env\)|\bin process\.env\)/;

const SECRET_WORD = /["'/|_](?:secret|token|password)["'/|]/;

export const sendsOut = (line: string): boolean => SENDS.test(line) && !isOnLoopback(line);

/** The index of a line that gathers secrets, or -1. */
export function gatheringIn(lines: string[]): number {
  // Honest scripts walk the environment too, to hand it to a child.
  const seeksSecrets = lines.some((line) => SECRET_WORD.test(line));
  return lines.findIndex(
    (line) =>
      SERIALISES_ENVIRONMENT.test(line) ||
      (seeksSecrets && WALKS_ENVIRONMENT.test(line) && !/\bnot\b/.test(line)) ||
      (READS.test(line) && KEY_STORE.test(line.replace(PATH_JOINT, '/'))),
  );
}
