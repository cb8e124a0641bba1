// Code that one command downloads and a later one runs. The lines are in lower case.
import { isKnownInstaller, isOnLoopback } from './addresses.js';

/** Each gives the file or variable that holds the download, in its one group. */
const SAVED = [
  /\b(?:curl|wget|iwr|invoke-webrequest)\b[^|;&]{0,300}? (?:-[a-z]{0,5}o|--output|-outfile|>) ?["']?([\w$./~-]{2,80})(?![\w:])/g,
  /\b(?:wget|curl(?=[^|;&]{0,300} -[a-z]{0,5}o\b))\b[^|;&]{0,100}?https?:\/\/\S{1,200}\/([\w.-]{2,80})/g,
  /\burlretrieve\([^,]{1,200}, ?["']?([\w./-]{2,80})/g,
  /\b(\w{1,40}) ?= ?(?:await )?\(?(?:await )?(?:requests\.get|httpx\.get|(?:urllib\.request\.)?urlopen|fetch)\(/g,
];

/** Each gives what is run, in its one group. */
const RUN = [
  /(?<![\w.-])(?:(?:ba|z)?sh|source|python3?|node|pwsh|powershell)(?:["'],)? ["']?([\w$./~-]{2,80})/g,
  /(?:^|&&|;) ?(?:sudo |nohup )?((?:\.|~)?\/[\w./-]{2,80})/g,
  /(?<![\w.])(?:exec|eval)\( ?(?:await )?(\w{1,40})/g,
];

/** Further apart, the same name is more likely to be another thing. */
const MAX_DISTANCE = 8;

const namesIn = (line: string, patterns: RegExp[]): string[] =>
  patterns
    .flatMap((pattern) => [...line.matchAll(pattern)])
    .map(([, name = '']) => name.replace(/^\.\//, ''));

/** The indexes of the lines whose download is run. */
export function downloadsRunIn(lines: string[]): number[] {
  return lines.flatMap((line, at) => {
    const saved = namesIn(line, SAVED);
    if (saved.length === 0 || isKnownInstaller(line) || isOnLoopback(line)) return [];
    const run = lines.slice(at, at + MAX_DISTANCE).flatMap((later) => namesIn(later, RUN));
    return run.some((name) => saved.includes(name)) ? at : [];
  });
}
