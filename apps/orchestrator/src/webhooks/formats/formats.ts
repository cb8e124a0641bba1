import type { WebhookEvent, WebhookFormat } from '#contracts';
import { describeEvent } from './describe.js';
import { slackMessage } from './slack.js';
import { teamsMessage } from './teams.js';

interface Format {
  render: (event: WebhookEvent) => object;
  /** How many requests a receiver is sent together, and the pause before the next ones. */
  atOnce: number;
  pauseMs: number;
}

export const FORMATS: Record<WebhookFormat, Format> = {
  json: { render: (event) => event, atOnce: 16, pauseMs: 0 },
  // Slack allows an incoming webhook one message a second, and Teams four.
  slack: { render: (event) => slackMessage(describeEvent(event)), atOnce: 1, pauseMs: 1000 },
  teams: { render: (event) => teamsMessage(describeEvent(event)), atOnce: 1, pauseMs: 250 },
};

export function bodyOf(event: WebhookEvent, format: WebhookFormat): string {
  return JSON.stringify(FORMATS[format].render(event));
}
