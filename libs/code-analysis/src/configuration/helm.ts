const ACTION = /\{\{(?:\/\*[^]{0,2000}?\*\/|(?!\}\}|\{\{)[^]){0,1000}\}\}/g;
const WRITES_NO_VALUE =
  /^\{\{-?\s*(if|else|end|range|with|define|\/\*|\$\w+ ?:?=)|\b(n?indent|toYaml)\b/;

/**
 * Makes YAML of a Helm template, with the same offsets. An action that stands for a value becomes
 * a word, and any other becomes spaces, so every branch is read.
 */
export function withoutActions(template: string): string {
  return template.replace(ACTION, (action, at: number) => {
    const before = template.slice(Math.max(at - 80, 0), at);
    const after = template.slice(at + action.length, at + action.length + 80);
    const standsAlone = /(^|\n) *$/.test(before) && /^ *(\n|$)/.test(after);
    const spaces = action.replace(/[^\n]/g, ' ');
    if (standsAlone || WRITES_NO_VALUE.test(action)) return spaces;
    return action.includes('\n') ? `_${spaces.slice(1)}` : '_'.repeat(action.length);
  });
}
