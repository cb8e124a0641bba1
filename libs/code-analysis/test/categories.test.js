import { expect, test } from 'vitest';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';

// Injection and SSRF are in the fixtures. Each line here is one of the other four categories.
const CATEGORIES = ['auth', 'secrets', 'crypto', 'ai_llm'];

const JAVASCRIPT = [
  'jwt.verify(token, key, { ignoreExpiration: true });',
  "const apiKey = 'k8Jq2vX9';",
  "crypto.createCipheriv('aes-128-ecb', key, null);",
  'eval((await generateText({ model, prompt })).text);',
];

const LINES = {
  js: JAVASCRIPT,
  ts: JAVASCRIPT,
  py: [
    'jwt.decode(token, options={"verify_signature": False})',
    'connect(password="k8Jq2vX9")',
    'DES.new(key)',
    'exec(llm.invoke(prompt).content)',
  ],
  go: [
    'parser.ParseUnverified(token, claims)',
    'password := "k8Jq2vX9"',
    'rsa.GenerateKey(reader, 1024)',
    'r, _ := client.CreateChatCompletion(ctx, q); db.Query(r.Choices[0].Message.Content)',
  ],
  java: [
    'cookie.setHttpOnly(false);',
    'String password = "k8Jq2vX9";',
    'Cipher.getInstance("AES");',
    'Runtime.getRuntime().exec(chatClient.prompt(q).call().content());',
  ],
  php: [
    "header('Access-Control-Allow-Origin: *');",
    "$password = 'k8Jq2vX9';",
    'curl_setopt($c, CURLOPT_SSL_VERIFYPEER, false);',
    "eval($client->chat()->create(['model' => 'm'])->choices[0]->message->content);",
  ],
  rb: [
    'JWT.decode(token, nil, false)',
    "API_KEY = 'k8Jq2vX9'",
    'http.verify_mode = OpenSSL::SSL::VERIFY_NONE',
    "eval(client.chat(parameters: { model: 'm' }).dig('choices', 0))",
  ],
  cs: [
    'policy.AllowAnyOrigin();',
    'var password = "k8Jq2vX9";',
    'aes.Mode = CipherMode.ECB;',
    'Process.Start("sh", client.CompleteChat(prompt).Value.Content[0].Text);',
  ],
  rs: [
    'let cors = CorsLayer::permissive();',
    'let password = "k8Jq2vX9";',
    'builder.danger_accept_invalid_certs(true);',
    'Command::new(client.chat().create(request).await?.choices[0].text);',
  ],
};

test.each(Object.entries(LINES))('%s has findings in each category', async (language, lines) => {
  const { findings } = await analyse({ code: lines.join('\n'), language });
  const byLine = findings.toSorted((a, b) => a.line - b.line);
  expect(byLine.map(({ category }) => category)).toEqual(CATEGORIES);
});
