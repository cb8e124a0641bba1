import aws4 from 'aws4';
import {
  BEARER,
  endingBy,
  type Headers,
  maxTokens,
  type Protocol,
  toolsAs,
  withPath,
} from './protocol.js';
import { wrongShape } from './response-body.js';

const ENDINGS = {
  complete: ['end_turn', 'tool_use', 'stop_sequence'],
  cut: ['max_tokens'],
  blocked: ['guardrail_intervened', 'content_filtered'],
};

const REGION_IN_HOST = /bedrock-runtime(?:-fips)?\.([a-z0-9-]+)\./;

/** Amazon Bedrock's Converse API. It is never streamed. */
export const bedrock: Protocol = {
  auth: BEARER,

  request(endpoint, connection, chat) {
    const tools = toolsAs(chat, ({ parameters, ...tool }) => ({
      toolSpec: { ...tool, inputSchema: { json: parameters } },
    }));
    const body = {
      system: chat.system === null ? undefined : [{ text: chat.system }],
      messages: chat.turns.map(({ role, content }) => ({ role, content: [{ text: content }] })),
      toolConfig: tools && { tools },
      inferenceConfig: { maxTokens: maxTokens(connection), temperature: connection.temperature },
    };
    const base = endpoint.pathname.replace(/\/$/, '');
    const route = `/model/${encodeURIComponent(connection.model ?? '')}/converse`;
    const url = base.endsWith('/converse') ? endpoint : withPath(endpoint, base + route);
    return { urls: [url], body: JSON.stringify(body) };
  },

  sign(url, headers, body, connection) {
    const { aws_access_key_id: accessKeyId, aws_secret_access_key: secretAccessKey } = connection;
    if (!accessKeyId || !secretAccessKey) return headers;
    const { authorization, ...unsigned } = headers;
    const request = {
      service: 'bedrock',
      region: connection.aws_region ?? REGION_IN_HOST.exec(url.hostname)?.[1] ?? 'us-east-1',
      method: 'POST',
      host: url.host,
      path: url.pathname + url.search,
      headers: unsigned,
      body,
    };
    const credentials = {
      accessKeyId,
      secretAccessKey,
      sessionToken: connection.aws_session_token,
    };
    // The HTTP client sets these two itself, to the same values.
    const {
      Host,
      'Content-Length': length,
      ...signed
    } = aws4.sign(request, credentials).headers ?? {};
    return signed as Headers;
  },

  read(body) {
    const response = body.json();
    if (!response.has('stopReason')) throw wrongShape('a Converse response', body);
    const blocks = response.list('output.message.content');
    return {
      text: blocks.map((block) => block.text('text')).join(''),
      toolCalls: blocks
        .filter((block) => block.has('toolUse'))
        .map((block) => ({
          name: block.text('toolUse.name'),
          arguments: block.encoded('toolUse.input'),
        })),
      ...endingBy(response.text('stopReason'), ENDINGS),
    };
  },
};
