import { expect, test } from 'vitest';
import { isCatastrophic } from '../../../dist/libs/code-analysis/src/regexes/catastrophic.js';
import { scanFile, verdictsOf } from './scan-file.js';

test.each([
  ['^(a+)+$', ''],
  ['([0-9]+)+#', ''],
  ['^(\\w|\\d)+$', ''],
  ['^(ab|a|b)*$', ''],
  ['^(a|A)+$', 'i'],
  ['^id:(\\s*,\\s*)*;', ''],
  ['"(\\\\.|[^"])*"', ''],
  ['^([a-z0-9]+[._-]?)+@', ''],
  ['^(\\p{L}+ ?){1,50}$', 'u'],
])('/%s/%s is catastrophic', (pattern, flags) => {
  expect(isCatastrophic(pattern, flags)).toBe(true);
});

test.each([
  ['^(a|A)+$', 'its branches differ'],
  ['^(\\w+\\.)+\\w+$', 'a dot ends each turn'],
  ['"(\\\\.|[^"\\\\])*"', 'an escape has one reading'],
  ['(a+)+', 'nothing after the loop can fail'],
  ['^(\\d+,?){1,3}$', 'the loop is short'],
  ['^(?:[^<]|<(?!/a>))*$', 'each turn takes one character'],
  ['^(?:(?=(a+))\\1)+$', 'the lookahead is atomic'],
  ['\\s*(a|b)*\\s*$', 'it is only polynomial'],
  ['(a+)+(', 'it is invalid'],
])('/%s/ is not, as %s', (pattern) => {
  expect(isCatastrophic(pattern, '')).toBe(false);
});

test.each([
  ['a.ts', "const WORD = '(\\\\w+)'; new RegExp('^' + WORD + '+$')", 'MEDIUM'],
  ['a.py', 're.fullmatch(r"(?P<word>\\w+\\s?)+", name)', 'MEDIUM'],
  ['a.py', 're.compile(r"^( \\w+  \\s? )+ $  # words", re.VERBOSE)', 'MEDIUM'],
  ['A.java', 'class A { boolean f(String s) { return s.matches("(\\\\p{Alpha}+)+"); } }', 'MEDIUM'],
  ['a.php', "<?php preg_match('~^([[:alnum:]]+-?)+$~i', $name);", 'MEDIUM'],
  ['A.cs', 'Regex.IsMatch(name, @"^(\\w+\\s?)+$");', 'MEDIUM'],
  ['a.rb', 'name =~ /\\A(\\w+\\s?)+\\z/', 'LOW'],
])('%s has one: %s', async (path, code, severity) => {
  expect(await verdictsOf(path, code)).toEqual([`1 ${severity} catastrophic-regex`]);
});

test.each([
  ['a.go', 'package a\nvar r = regexp.MustCompile(`^(a+)+$`)'],
  ['a.rs', 'fn f() { Regex::new(r"^(a+)+$"); }'],
  ['a.py', 're.match(r"^(a++)+$", name)'],
  ['a.py', 'print("^(a+)+$")'],
  ['A.cs', 'var r = new Regex(@"^(a+)+$", RegexOptions.NonBacktracking);'],
])('%s has none: %s', async (path, code) => {
  expect(await verdictsOf(path, code)).toEqual([]);
});

test('a file with too many to try says so', async () => {
  const { status, notes, findings } = await scanFile('a.js', '/^(a+)+$/.test(x);\n'.repeat(500));
  expect(status).toBe('partial');
  expect(notes).toEqual(['There was no time to try every regular expression.']);
  expect(findings[0].rule_id).toBe('catastrophic-regex');
});
