/** "No-code", "not only" and "people who do not pay" deny nothing about the system. */
const NEGATOR =
  /(?<!\b(?:who|whether or)(?: \w+)? )\b(?:not(?! only| just)|no(?! (?:code|show|human|manual|one)\b)|never|cannot|\w+n't|neither|excluding|rather than|instead of|unrelated to)\b/;

/** A denial runs through a list, as in "not for hiring, promotion or pay", up to the next claim. */
const NEXT_CLAIM =
  /\b(?:but|however|although|though|yet|while)\b|[,:] (?:and )?(?:it|we|the|this|only|just|instead|which)\b|\band (?:it|we|only|instead)\b|\)|, \w+s (?!or\b|and\b)/;

const DENIED_AFTERWARDS =
  /\b(?:(?:is|are) (?:not|never) (?:used|done|performed|included|offered|involved)|out of scope|(?:is|are) excluded)\s*$/;

function affirmedIn(clause: string): string {
  const denial = NEGATOR.exec(clause);
  if (!denial) return clause;
  const rest = clause.slice(denial.index + denial[0].length);
  const resumesAt = NEXT_CLAIM.exec(rest)?.index ?? rest.length;
  return `${clause.slice(0, denial.index)} ; ${affirmedIn(rest.slice(resumesAt))}`;
}

/** The lower-case text, less what it says that the system does not do. */
export function withoutDenials(text: string): string {
  return text
    .replace(/\bwithout (?:any |using |doing )?\w+(?: (?!and\b|to\b|for\b)\w+){0,2}/g, ' ; ')
    .split(/[.;!?](?=\s|$)/)
    .filter((clause) => !DENIED_AFTERWARDS.test(clause))
    .map(affirmedIn)
    .join(' ; ');
}
