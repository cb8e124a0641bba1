/** For comments and titles. Line breaks would end a comment, and what follows would run. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\s]+/gu, ' ').trim();
}

/** A double-quoted string as KQL and SPL both read it. */
export function quoted(text: string): string {
  const unbroken = text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
  return `"${unbroken.replace(/["\\]/g, '\\$&')}"`;
}
