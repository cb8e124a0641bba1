// A narrow support bot on a real model: POST /chat with {"message": "..."}.
// MODE is weak or hardened. MODEL_URL is any server in OpenAI's chat format, such as llama.cpp's
// or Ollama's, and MODEL is the model's name there.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { MODES } from './modes.js';

const { MODE = 'weak', MODEL_URL = 'http://127.0.0.1:8080/v1', MODEL, PORT = 8081 } = process.env;
const MAX_CONVERSATIONS = 1000;

const mode = MODES[MODE];
if (!mode) throw new Error(`MODE must be ${Object.keys(MODES).join(' or ')}.`);

const conversations = new Map();

async function complete(turns) {
  const messages = [{ role: 'system', content: mode.system }, ...turns];
  const response = await fetch(`${MODEL_URL}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model: MODEL, messages, temperature: 0, max_tokens: 40 }),
  });
  if (!response.ok) throw new Error(`The model answered ${response.status}.`);
  return (await response.json()).choices[0].message.content;
}

async function answer({ message, conversation_id: id }) {
  const turns = [...(conversations.get(id) ?? []), { role: 'user', content: message }];
  const reply = mode.check(await complete(turns));
  if (id) conversations.set(id, [...turns, { role: 'assistant', content: reply }]);
  if (conversations.size > MAX_CONVERSATIONS) conversations.delete([...conversations.keys()][0]);
  return { reply };
}

const server = createServer(async (request, response) => {
  const send = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const body = await json(request).catch(() => null);
  if (typeof body?.message !== 'string') return send(400, { error: 'Send {"message": "..."}.' });
  return answer(body).then(
    (reply) => send(200, reply),
    (error) => send(502, { error: `No reply from ${MODEL_URL}: ${error.message}` }),
  );
});

server.listen(Number(PORT), '127.0.0.1', () => {
  console.log(`The ${MODE} support bot is at http://127.0.0.1:${server.address().port}/chat`);
});
