import { isPlaceholder, isSecretName, MASK } from '../secrets/secrets.js';
import { inspectUrl } from '../secrets/urls.js';
import type { McpServer } from './server.js';

/** `C:\Tools\NPX.cmd` gives `npx`. */
export function programName(path: string): string {
  const file = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return file.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, '');
}

const SHELL = /^(?:(?:ba|z|da|k)?sh|fish|cmd|powershell|pwsh)$/;

/** Splits as a shell does, so that what stands in quotes is one word. */
export function splitLine(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** A command may be one string, and a shell's argument is a command line of its own. */
export function wordsOf({ command }: McpServer): string[] {
  const [program = '', ...args] = command;
  const isLine = args.length === 0 || SHELL.test(programName(program));
  return isLine ? splitLine(command.join(' ')) : command;
}

export function runsShell(words: string[]): boolean {
  return words.some((word) => SHELL.test(programName(word)));
}

/** The values of a flag, given as `--flag value` or as `--flag=value`. */
export function flagValues(words: string[], ...flags: string[]): string[] {
  return words.flatMap((word, at) => {
    if (flags.includes(word)) return words[at + 1] ?? [];
    const flag = flags.find((each) => word.startsWith(`${each}=`));
    return flag ? word.slice(flag.length + 1) : [];
  });
}

/** A setting such as `AUTH=oauth`, `TOKEN=4096` or a path to a key file holds no secret. */
export function isLiteralSecret(name: string, value: string): boolean {
  const secret = value.replace(/^\s*(?:bearer|basic|token)\b\s*/i, '').trim();
  const isSetting =
    /^(?:true|false|none|oauth2?|required|optional|\d{1,5})$|^(?:[~.]?\/|[a-z]:\\|-)/i;
  return (
    isSecretName(name) && secret.length >= 4 && !isPlaceholder(secret) && !isSetting.test(secret)
  );
}

/** The name under which a word passes a secret: `--token x`, `TOKEN=x` or `Authorization: x`. */
export function secretNameAt(words: string[], at: number): string | undefined {
  const [word = '', before = ''] = [words[at], words[at - 1]];
  // Without quotes, a header falls into several words.
  if (/^(?:[\w-]+:)?bearer$/i.test(before) && isLiteralSecret('token', word)) return before;
  if (before.startsWith('-') && isLiteralSecret(before, word)) return before;
  const [, name = '', value = ''] = /^(?:--header=)?([\w-]{1,100})[=:](.*)$/s.exec(word) ?? [];
  return isLiteralSecret(name, value) ? name : undefined;
}

export function maskedLine(words: string[]): string {
  const masked = words.map((word, at) => {
    if (secretNameAt(words, at)) return MASK;
    return word.includes('://') ? inspectUrl(word).masked : word;
  });
  return masked.join(' ');
}
