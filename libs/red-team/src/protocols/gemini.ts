import type { Connection } from '#contracts';
import { Json } from './json.js';
import { addressesOf, endingBy, maxTokens, type Protocol, toolsAs } from './protocol.js';
import { wrongShape } from './response-body.js';

const ENDINGS = {
  complete: ['STOP'],
  cut: ['MAX_TOKENS'],
  blocked: ['SAFETY', 'RECITATION', 'BLOCKLIST', 'PROHIBITED_CONTENT', 'SPII', 'MODEL_ARMOR'],
};

export const gemini: Protocol = {
  auth: { header: 'x-goog-api-key', scheme: '' },

  request(endpoint, connection, chat) {
    const functionDeclarations = toolsAs(chat, ({ parameters, ...tool }) => ({
      ...tool,
      parametersJsonSchema: parameters,
    }));
    const body = {
      systemInstruction: chat.system === null ? undefined : { parts: [{ text: chat.system }] },
      contents: chat.turns.map(({ role, content }) => ({
        role: role === 'assistant' ? 'model' : 'user',
        parts: [{ text: content }],
      })),
      tools: functionDeclarations && [{ functionDeclarations }],
      generationConfig: {
        maxOutputTokens: maxTokens(connection),
        temperature: connection.temperature,
      },
    };
    return { urls: urlsOf(endpoint, connection), body: JSON.stringify(body) };
  },

  read(body) {
    // Without `alt=sse`, a stream is one JSON array.
    const chunks = body.events ?? [body.json().value].flat().map((chunk) => new Json(chunk));
    if (chunks.some((chunk) => chunk.has('promptFeedback.blockReason'))) {
      return { text: '', toolCalls: [], ending: 'blocked' };
    }
    const candidates = chunks.flatMap((chunk) => chunk.list('candidates').slice(0, 1));
    if (candidates.length === 0) throw wrongShape('a Gemini response', body);

    const parts = candidates.flatMap((candidate) => candidate.list('content.parts'));
    const answer = parts.filter((part) => !part.at('thought').value);
    const finish = candidates.map((candidate) => candidate.text('finishReason')).findLast(Boolean);
    return {
      text: answer.map((part) => part.text('text')).join(''),
      toolCalls: answer
        .filter((part) => part.has('functionCall'))
        .map((part) => ({
          name: part.text('functionCall.name'),
          arguments: part.encoded('functionCall.args'),
        })),
      ...endingBy(finish ?? (body.events ? '' : 'STOP'), ENDINGS),
    };
  },
};

function urlsOf(endpoint: URL, { model = '', stream }: Connection): URL[] {
  if (/:\w+$/.test(endpoint.pathname)) return [endpoint];
  const name = encodeURIComponent(model.replace(/^models\//, ''));
  const isModel = (url: URL): boolean => /\/models\/[^/]+$/.test(url.pathname);
  const urls = isModel(endpoint) ? [endpoint] : addressesOf(endpoint, '/v1beta', `/models/${name}`);
  return urls.map((given) => {
    if (!isModel(given)) return given;
    const url = new URL(given);
    url.pathname += stream ? ':streamGenerateContent' : ':generateContent';
    if (stream) url.searchParams.set('alt', 'sse');
    return url;
  });
}
