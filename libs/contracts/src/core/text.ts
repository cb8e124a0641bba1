/** Postgres stores neither NUL nor half of a surrogate pair. */
export function storableText(text: string): string {
  const withoutNul = text.includes('\0') ? text.replaceAll('\0', '') : text;
  return withoutNul.toWellFormed();
}

/** Cuts at a word where it can, and marks the cut. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  const cut = text.slice(0, max - 1);
  const lastSpace = cut.lastIndexOf(' ');
  return `${(lastSpace > max / 2 ? cut.slice(0, lastSpace) : cut).toWellFormed()}…`;
}

/** For people to read. A chat or a PDF viewer would make a link of an indicator, and may fetch it. */
export function defang(value: string): string {
  return value.replace(/^http/i, 'hxxp').replaceAll('.', '[.]');
}
