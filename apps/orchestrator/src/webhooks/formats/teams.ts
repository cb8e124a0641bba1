// An Adaptive Card, which both a Workflows webhook and the older Incoming Webhook take.
import type { Description } from './describe.js';

/** A TextBlock would read its text as Markdown. A TextRun does not. */
function paragraph(text: string, style: object = {}): object {
  // Both fill in {{DATE(...)}} and {{TIME(...)}}.
  const run = { type: 'TextRun', text: text.replace(/\{(?=\{)/g, '{ '), ...style };
  return { type: 'RichTextBlock', inlines: [run] };
}

export function teamsMessage({ title, lines }: Description): object {
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [
      paragraph(title, { weight: 'bolder', size: 'medium' }),
      ...lines.map((line) => paragraph(line)),
    ],
  };
  return {
    type: 'message',
    attachments: [
      { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content },
    ],
  };
}
