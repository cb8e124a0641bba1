import type { WebhookEvent, WebhookFormat } from '#contracts';
import { describeEvent } from './describe.js';
import { slackMessage } from './slack.js';
import { teamsMessage } from './teams.js';

type Events = [WebhookEvent, ...WebhookEvent[]];

interface Format {
  render: (events: Events) => object;
  /** How many deliveries go into one request. */
  perRequest: number;
  /** How many requests a receiver is sent together, and the pause before the next ones. */
  atOnce: number;
  pauseMs: number;
}

export const FORMATS: Record<WebhookFormat, Format> = {
  json: { render: ([event]) => event, perRequest: 1, atOnce: 16, pauseMs: 0 },
  // Slack allows an incoming webhook one message a second.
  slack: {
    render: ([event]) => slackMessage(describeEvent(event)),
    perRequest: 1,
    atOnce: 1,
    pauseMs: 1000,
  },
  // A Workflow may post 25 cards in 300 seconds, and its webhook accepts the rest all the same.
  teams: {
    render: (events) => teamsMessage(events.map(describeEvent)),
    perRequest: 25,
    atOnce: 1,
    pauseMs: 13_000,
  },
};

export function bodyOf(events: WebhookEvent[], format: WebhookFormat): string {
  return JSON.stringify(FORMATS[format].render(events as Events));
}
