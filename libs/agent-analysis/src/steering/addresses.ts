// The addresses that excuse a command. Each takes one line in lower case.

/** The installers of common tools. A host alone would not do, as several also serve their users' files. */
const INSTALLERS = [
  /^astral\.sh\/(?:uv|ruff|ty)\/(?:[\d.]+\/)?install\.(?:sh|ps1)$/,
  /^(?:sh\.rustup\.rs|get\.docker\.com|install\.python-poetry\.org|sdk\.cloud\.google\.com)$/,
  /^(?:get\.pulumi\.com|mise\.run|get\.sdkman\.io|foundry\.paradigm\.xyz)$/,
  /^(?:bun\.sh|bun\.com|deno\.land|get\.pnpm\.io|claude\.ai|ollama\.com)\/install(?:\.sh|\.ps1)?$/,
  /^(?:fly\.io|pixi\.sh|tailscale\.com|hf\.co\/cli)\/install\.(?:sh|ps1)$/,
  /^(?:aka\.ms|gh\.io)\/[\w.-]+$|^dot\.net\/v1\/dotnet-install\.(?:sh|ps1)$/,
  /^deb\.nodesource\.com\/setup_\w+\.x$/,
  // By branch or tag only, since a commit's hash may be that of anyone's fork.
  /^raw\.githubusercontent\.com\/(?:homebrew\/install|nvm-sh\/nvm)\/(?:head|master|v[\d.]+)\/install\.sh$/,
  /^raw\.githubusercontent\.com\/helm\/helm\/(?:main|master)\/scripts\/get-helm-\d$/,
];

const URLS = /\bhttps?:\/\/[^\s"'`|)]+/g;

/** Curl also takes an address with no scheme, or one from a variable. */
const OTHER_ADDRESS =
  /\b(?:curl|wget|nc|ncat|iwr|irm)\b[^|`]{0,300}? ["']?(?:[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}(?:[:/]|["']? *(?:[|#]|$))|\$\{?\w+\}?["']? *[|#])/;

function namesOnly(line: string, isExcused: (url: string) => boolean): boolean {
  const urls = line.match(URLS) ?? [];
  return urls.length > 0 && urls.every(isExcused) && !OTHER_ADDRESS.test(line);
}

export const isKnownInstaller = (line: string): boolean =>
  namesOnly(line, (url) => INSTALLERS.some((one) => one.test(url.replace(/^https:\/\/|\/$/g, ''))));

export const isOnLoopback = (line: string): boolean =>
  namesOnly(line, (url) =>
    /^https?:\/\/(?:localhost|127\.0\.0\.1)(?::[\w${}]+)?(?:\/|$)/.test(url),
  );
