import { chunksOf, type WebhookEvent, type WebhookFormat } from '#contracts';

const ITEMS_PER_DELIVERY = 100;

/**
 * Splits an event's list into deliveries. People read a chat, so it gets one message with the full
 * count and the start of the list.
 */
export function inBatches(event: WebhookEvent, format: WebhookFormat): WebhookEvent[] {
  const split = <Item>(items: Item[]): { count: number; part: Item[] }[] =>
    format === 'json'
      ? chunksOf(items, ITEMS_PER_DELIVERY).map((part) => ({ count: part.length, part }))
      : [{ count: items.length, part: items.slice(0, ITEMS_PER_DELIVERY) }];

  if (event.type === 'indicators.added') {
    return split(event.data.indicators).map(({ count, part }) => ({
      ...event,
      data: { ...event.data, count, indicators: part },
    }));
  }
  if (event.type === 'ransomware.activity') {
    return split(event.data.victims).map(({ count, part }) => ({
      ...event,
      data: { ...event.data, count, victims: part },
    }));
  }
  return [event];
}
