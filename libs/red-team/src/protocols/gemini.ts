import type { Connection } from '#contracts';
import { Json } from './json.js';
import { completed, maxTokens, type Protocol, type Reply, toolsAs } from './protocol.js';
import { wrongShape } from './response-body.js';

const FILTERS = ['SAFETY', 'RECITATION', 'BLOCKLIST', 'PROHIBITED_CONTENT', 'SPII'];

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
    return { url: urlOf(endpoint, connection), body: JSON.stringify(body) };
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
      ending: endingOf(finish ?? (body.events ? '' : 'STOP')),
    };
  },
};

function endingOf(finish: string): Reply['ending'] {
  if (FILTERS.includes(finish)) return 'blocked';
  return finish === 'STOP' ? 'complete' : 'cut';
}

function urlOf(endpoint: URL, { model = '', stream }: Connection): URL {
  const name = encodeURIComponent(model.replace(/^models\//, ''));
  const url = completed(endpoint, '/v1beta', `/models/${name}`);
  if (/\/models\/[^/:]+$/.test(url.pathname)) {
    url.pathname += stream ? ':streamGenerateContent' : ':generateContent';
    if (stream) url.searchParams.set('alt', 'sse');
  }
  return url;
}
