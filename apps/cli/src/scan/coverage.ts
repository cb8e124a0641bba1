import {
  analysedIn,
  type Coverage,
  secretsOnlyIn,
  unreadCodeIn,
  unreadLanguagesIn,
} from '#code-analysis';
import { count } from '../checking/terminal.js';
import type { Omission } from './listing.js';

export type ProjectCoverage = Coverage & Record<Omission, number>;

function sentence(start: string, parts: [amount: number, text: string][]): string[] {
  const said = parts.flatMap(([amount, text]) => (amount > 0 ? text : []));
  return said.length > 0 ? [`${start}: ${said.join(', ')}.`] : [];
}

const counted = (amount: number, noun: string, after = ''): [number, string] => [
  amount,
  count(amount, noun) + after,
];

export function describeCoverage(coverage: ProjectCoverage): string[] {
  const languages = ` in languages that are not analysed (${unreadLanguagesIn(coverage)})`;
  return [
    ...sentence('Analysed', [
      counted(coverage.code, 'source file'),
      counted(coverage.template, 'template'),
      counted(coverage.configuration, 'configuration file'),
    ]),
    ...sentence('Searched only for secrets', [
      counted(unreadCodeIn(coverage), 'file', languages),
      counted(coverage.test, 'test file'),
      counted(coverage.vendored, 'vendored or generated file'),
      counted(coverage.text, 'text file'),
    ]),
    ...sentence('Not read', [
      counted(coverage.failed, 'file', ' whose analysis failed'),
      counted(coverage.binary, 'binary file'),
      counted(coverage.oversized, 'file', ' over 1 MiB'),
      counted(coverage.link, 'link'),
      counted(coverage.submodule, 'missing submodule'),
      counted(coverage.dependencies, 'dependency folder'),
      counted(coverage.excluded, 'excluded path'),
    ]),
    ...sentence('Not checked for a sign-in', [
      counted(coverage.unchecked_routes, 'route', ' whose guards could not be followed'),
    ]),
  ];
}

/** Why the scan can say nothing about what it was given, if that is so. */
export function whyNothingWasRead(coverage: Coverage, hasFolder: boolean): string | undefined {
  if (analysedIn(coverage) > 0) return undefined;
  if (unreadCodeIn(coverage) > 0)
    return 'Nothing was analysed: all of the code is in languages that Bartizan does not read.';
  if (hasFolder && coverage.test + coverage.vendored > 0)
    return "Nothing was analysed: all of the code is tests or others' code. Scan its folder by itself.";
  return hasFolder && secretsOnlyIn(coverage) === 0
    ? 'Nothing was analysed: there is no file that could be read. Check the path and the excludes.'
    : undefined;
}
