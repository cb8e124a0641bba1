// Block Kit for an incoming webhook: https://docs.slack.dev/reference/block-kit/blocks
import type { Description } from './describe.js';

const MAX_HEADER = 150;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Slack's three control characters. Without this, `<!channel>` in a title would page everyone. */
function escape(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** Escaping makes a text longer, and Slack refuses the whole message if one is over its limit. */
function cut(escaped: string, max: number): string {
  if (escaped.length <= max) return escaped;
  return `${escaped
    .slice(0, max - 1)
    .replace(/&\w*$/, '')
    .toWellFormed()}…`;
}

function plainText(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

export function slackMessage({ title, lines }: Description): object {
  return {
    // Notifications show this one.
    text: escape(title),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'header', text: plainText(cut(escape(title), MAX_HEADER)) },
      ...lines.map((line) => ({ type: 'section', text: plainText(escape(line)) })),
    ],
  };
}
