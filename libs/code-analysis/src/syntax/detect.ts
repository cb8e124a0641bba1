import { type Language, LANGUAGES } from '../languages/languages.js';
import { fencedLanguage } from './fences.js';

const SAMPLE_LENGTH = 20_000;

const JAVASCRIPT = [
  /\b(const|let|var) [\w{[][^\n=]{0,80}=/,
  /\bfunction\b[ \w]{0,60}\([^$]|\) => /,
  /\brequire\(['"]|\bfrom ['"]|module\.exports|\bexport (default|const|async|function)/,
  /\b(console|document|window|res|req|JSON|Math)\.[a-z]|===|`[^`\n]{0,200}\$\{/,
];

const SIGNS: Record<Language, RegExp[]> = {
  js: JAVASCRIPT,
  ts: [...JAVASCRIPT, /\w\??: (string|number|boolean|any|Request|Promise)\b|\binterface \w+ \{/],
  py: [
    /\bdef \w+\([^\n]{0,300}:[ \t]*$/m,
    /^(import [\w., ]+|from [\w.]+ import .+)$/m,
    /^[ \t]{0,40}(if|for|with|class|try|else|except)\b[^\n{;]{0,200}:$/m,
    /\b(None|True|False|self\.|elif|__name__)|\bf["']/,
    /\b(os|sys|subprocess|pickle|hashlib|requests|cursor|yaml)\.[a-z]|\bprint\(|\binput\(/,
  ],
  go: [/^package \w+$/m, /\bfunc [(\w]/, / := /, /\berr != nil|\b(fmt|http|exec|os)\.[A-Z]/],
  java: [
    /^(import|package) (static )?[a-z][\w.*]+;/m,
    /\b(public|private|protected) [\w<>[\], ]{1,80} [a-z]\w*\(/,
    /\bString(\[\])? \w+|\bthrows \w|\bfinal \w/,
    /System\.out|@Override|@\w+Mapping|\.getParameter\(|\.getInstance\(|\.getRuntime\(/,
  ],
  php: [/<\?(php|=)/, /<\?php/, /\$_(GET|POST|REQUEST|SERVER|COOKIE)/, /\$\w+ ?(=|->)/, /\(\$\w/],
  rb: [
    /^[ \t]{0,40}end$/m,
    /\bdef [\w.?!]+(\([^\n]{0,200}\))?$/m,
    /^require ['"]|\bdo \|\w|\bputs |\bclass \w+ < \w/m,
    /#\{|params\[:/,
  ],
  cs: [
    /^using [A-Z][\w.]*;|^namespace [A-Z][\w.]*\s/m,
    /\b(public|private|protected) [\w<>[\], ]{1,80} [A-Z]\w*\(/,
    /\bstring \w+ ?[=,)]|\$"|\{ get;/,
    /Console\.Write|\[Http[A-Z]|\bSqlCommand\b|\bRequest\.[A-Z]|\.Create\(\)|Process\.Start/,
  ],
  rs: [/\bfn \w+[(<]/, /^use \w+::/m, /\blet mut |&str\b|\.unwrap\(\)|::new\(/, /\w!\(|#\[derive/],
};

/** A look-alike's grammar may take these languages without an error, and then find nothing. */
const NOT_ANALYSED = {
  elixir: /^[ \t]*(defmodule [A-Z]|defp? [\w?!]+(\([^\n]{0,200}\))?( when [^\n]{1,200})? do$)/m,
  lua: /^[ \t]*local (function \w|\w+ = )/m,
  c: /^#include ?[<"]/m,
  kotlin: /^[ \t]*((private|override|suspend) )?fun [\w.]+\(|^[ \t]*val \w+(: \w+)? = /m,
  scala: /^object \w+ (extends|\{)|^[ \t]*def \w+\([^\n]{0,200}\): [\w[\]]+ = /m,
  swift: /^import (Foundation|UIKit|SwiftUI|Vapor)$|^[ \t]*guard let /m,
  perl: /^use (strict|warnings);|^[ \t]*my [$@%]\w/m,
  dart: /^import '(package|dart):/m,
  solidity: /^pragma solidity /m,
};

/** The language with most signs in the text, or undefined when it seems to be none of ours. */
export function detectLanguage(text: string): Language | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const scores = LANGUAGES.map((name) => SIGNS[name].filter((sign) => sign.test(sample)).length);
  const best = Math.max(...scores);
  const likeliest = best > 0 ? LANGUAGES[scores.indexOf(best)] : undefined;
  // A source file may quote a code block in a comment, so its own signs come first if they are many.
  if (best >= 4) return likeliest;
  const isOther = Object.values(NOT_ANALYSED).some((sign) => sign.test(sample));
  return fencedLanguage(sample) ?? (isOther ? undefined : likeliest);
}
