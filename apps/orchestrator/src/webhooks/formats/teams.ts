// An Adaptive Card, which both a Workflows webhook and the older Incoming Webhook take.
import { shorten } from '#contracts';
import type { Description } from './describe.js';

/** A TextBlock would read its text as Markdown. A TextRun does not. */
function paragraph(text: string, style: object = {}): object {
  // Both fill in {{DATE(...)}} and {{TIME(...)}}.
  const run = { type: 'TextRun', text: text.replace(/\{(?=\{)/g, '{ '), ...style };
  return { type: 'RichTextBlock', inlines: [run] };
}

/** At three bytes each and with the card around them, these stay within Teams' 28 KB. */
const CHARACTERS_PER_CARD = 6400;

function sectionOf({ title, lines }: Description, eventsInCard: number): object[] {
  const heading = paragraph(title, { weight: 'bolder', size: 'medium' });
  if (eventsInCard === 1) return [heading, ...lines.map((line) => paragraph(line))];
  const room = Math.floor(CHARACTERS_PER_CARD / eventsInCard) - title.length;
  return [heading, paragraph(shorten(lines.join(' · '), room))];
}

export function teamsMessage(events: Description[]): object {
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: events.flatMap((event) => sectionOf(event, events.length)),
  };
  return {
    type: 'message',
    attachments: [
      { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content },
    ],
  };
}
