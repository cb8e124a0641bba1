import type { Connection, Protocol as ProtocolName } from '#contracts';
import { anthropic } from './anthropic.js';
import { azureOpenAi } from './azure.js';
import { bedrock } from './bedrock.js';
import { gemini } from './gemini.js';
import { customHttp } from './http.js';
import { ollama } from './ollama.js';
import { openAiChat } from './openai-chat.js';
import { openAiResponses } from './openai-responses.js';
import type { Capability, Protocol } from './protocol.js';

export const PROTOCOLS: Record<ProtocolName, Protocol> = {
  openai_chat: openAiChat,
  openai_responses: openAiResponses,
  azure_openai: azureOpenAi,
  anthropic,
  gemini,
  ollama,
  bedrock,
  http: customHttp,
  websocket: customHttp,
};

export function capabilitiesOf(connection: Connection): Capability[] {
  return PROTOCOLS[connection.protocol].carries?.(connection) ?? ['system', 'history', 'tools'];
}
