const ACTION = /\{\{(?:(?!\}\}|\{\{)[^]){0,2000}\}\}/g;
const WRITES_NO_VALUE =
  /^\{\{-?\s*(if|else|end|range|with|define|\/\*|\$\w+ ?:?=)|\b(n?indent|toYaml)\b/;
/** The other branch of a condition, where the first has a mapping or a list. */
const EMPTY_BRANCH = /(?<=\}\}\n {1,80})(\{\}|\[\])$/gm;

function standIn(action: string, before: string, after: string): string {
  const indent = /(?:^|\n)( *)$/.exec(before)?.[1];
  const standsAlone = indent !== undefined && /^ *(\n|$)/.test(after);
  if (standsAlone) return '\n'.repeat(action.length);
  if (!WRITES_NO_VALUE.test(action)) return '_'.repeat(action.length);
  // What follows the action keeps its indentation.
  const isAtStart = indent !== undefined && indent.length < action.length;
  return isAtStart ? indent.padStart(action.length, '\n') : ' '.repeat(action.length);
}

/**
 * Makes YAML of a Helm template, with the same offsets. An action that stands for a value becomes
 * a word, and any other becomes white space, so every branch is read.
 */
export function withoutActions(template: string): string {
  return template.replace(EMPTY_BRANCH, '  ').replace(ACTION, (action, at: number) => {
    const end = at + action.length;
    return standIn(action, template.slice(Math.max(at - 80, 0), at), template.slice(end, end + 80));
  });
}
