import { expect, test } from 'vitest';
import { isWebUrl, percent, words } from '../src/ui/format';

test.each([
  ['https://a.example/x', true],
  ['javascript:alert(1)', false],
  ['file:///etc/passwd', false],
  ['not a URL', false],
])('%s becomes a link: %s', (text, isLink) => expect(isWebUrl(text)).toBe(isLink));

test('a chance is never rounded to none or to certainty', () => {
  expect(percent(0.00001)).not.toBe(percent(0));
  expect(percent(0.99999)).not.toBe(percent(1));
});

test('an API value reads as a label', () => expect(words('rag_poisoning')).toBe('RAG poisoning'));
