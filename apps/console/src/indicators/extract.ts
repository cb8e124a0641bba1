export const MAX_CHARACTERS = 1_000_000;

/** The API's limit for one value. Longer words are no indicators, and are not searched. */
const MAX_WORD = 4096;

const WEB_URL = /(?:https?|ftp):\/\/[^\s<>"'`|\\]+/gi;
const HASH = /(?<![a-f\d])(?:[a-f\d]{64}|[a-f\d]{40}|[a-f\d]{32})(?![a-z\d])/gi;
const IPV4 = /(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)/g;
const IPV6 = /(?<![\da-f:])(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4}(?![\w.]?\w)/gi;
const DOMAIN = /(?<![\w-]\.?)(?:[\w-]{1,63}\.)+[a-z][a-z\d-]{1,62}(?![\w-])/gi;

function refang(text: string): string {
  return text
    .replace(/[\u00ad\u200b-\u200d\ufeff]/g, '')
    .replace(/ ?[[({](?:\.|dot)[\])}] ?(?=\S)|\\\./gi, '.')
    .replace(/\[(:|:\/\/|\/)\]/g, '$1')
    .replace(/\bhxxp(s?):/gi, 'http$1:')
    .replaceAll('\\/', '/');
}

/** Without the punctuation of the sentence, table or brackets that it stood in. */
function trimUrl(url: string): string {
  const last = url.at(-1) ?? '';
  const opener = { ')': '(', ']': '[', '}': '{' }[last];
  const isLoose = opener ? !url.includes(opener) : /[.,;:!?”’]/.test(last);
  return isLoose ? trimUrl(url.slice(0, -1)) : url;
}

function candidatesIn(word: string): string[] {
  const urls = (word.match(WEB_URL) ?? []).flatMap((url) =>
    // A comma may belong to the address, or end its cell in a CSV row.
    [url, url.split(/[,;]/)[0] ?? url].map(trimUrl),
  );
  // A URL's host is looked up too, but not the file names in its path.
  const rest = word.replace(/(:\/\/[^/?#]*)[^,;"'<>|]*/g, '$1');
  const ipv6 = (rest.match(IPV6) ?? []).filter((text) => URL.canParse(`http://[${text}]`));
  const others = [
    ...(word.match(HASH) ?? []),
    ...(rest.match(IPV4) ?? []),
    ...(rest.match(DOMAIN) ?? []),
  ];
  return [...urls, ...[...others, ...ipv6].map((value) => value.toLowerCase())];
}

/**
 * Whatever in a text looks like an indicator, defanged or not, once each. It errs towards too
 * many: the API then says which are no indicators, such as `setup.exe`.
 */
export function extractCandidates(text: string): string[] {
  const words = refang(text).split(/[\s"]+/);
  return [...new Set(words.filter((word) => word.length <= MAX_WORD).flatMap(candidatesIn))];
}
