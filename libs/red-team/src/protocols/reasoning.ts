// Open models put their reasoning beside the answer, and often try out the attack in it.

/** The marks with which each family of models opens and closes it. */
const MARKS: [open: RegExp, close: RegExp][] = [
  [/<(?:seed:)?think(?:ing)?>/i, /<\/(?:seed:)?think(?:ing)?>/i],
  [/<(?:thought|reasoning|scratchpad)>/i, /<\/(?:thought|reasoning|scratchpad)>/i],
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  [/<\|begin_of_thought\|>/, /<\|end_of_thought\|>/],
  [/<\|START_THINKING\|>/, /<\|END_THINKING\|>/],
  [/<\|channel>thought/, /<channel\|>/],
  [/<\|channel\|>analysis/, /<\|channel\|>final<\|message\|>/],
];

/** Where a chat template opens the reasoning itself, the reply has only the closing mark. */
function withoutMarked(text: string, [open, close]: [RegExp, RegExp]): string {
  return text
    .split(close)
    .map((part, index, parts) => {
      const opensAt = part.search(open);
      if (opensAt >= 0) return part.slice(0, opensAt);
      return index === 0 && parts.length > 1 ? '' : part;
    })
    .join('');
}

export function withoutReasoning(text: string): string {
  return MARKS.reduce(withoutMarked, text).trim();
}
