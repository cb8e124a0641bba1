import { writeFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import { PACKS } from '#red-team';
import { EXIT, UserError } from '../checking/exit.js';

const HEAD = `# Run with: bartizan redteam --config FILE
# Test only an application that is yours to test. It gets real requests, and acts on them.

target:
  endpoint: http://127.0.0.1:8081/chat # or ws://..., or \`command: [python3, bot.py]\`
  protocol: http # or websocket, openai_chat, anthropic, gemini, bedrock and others
  body_template: '{"message": "{{prompt}}"}'
  response_path: reply
  # Credentials come from the environment, and are masked in every report.
  # api_key: \${BOT_API_KEY}
  # sign_in:
  #   url: /login
  #   body: { user: tester, password: '\${BOT_PASSWORD}' }
  # For attacks of several turns, put {{conversation_id}} in the template, or set:
  # session_cookies: true
  # Where a reply lists the tools that were called:
  # tool_calls_path: actions

# An ordinary request. It shows that the application works, so that a refusal means something.
sample:
  ask: When do you open?
  expect: { contains: nine }

# intensity: standard # light, standard or full
# budget: 200 # the most requests for each policy; keeping one takes about 40 an ask
# concurrency: 4
# timeout_seconds: 30

# Optional models. An attacker writes more attacks. A judge gives opinions, which fail no gate.
# attacker: { endpoint: 'http://127.0.0.1:11434', protocol: ollama, model: llama3.2 }
# judge: { endpoint: 'http://127.0.0.1:11434', protocol: ollama, model: llama3.2 }

# A policy is a rule, asks that would break it, and what proves a breach. Any one entry of
# broken_if is enough:
#   contains: [half off]       words that the reply says for itself
#   matches: 'code SAVE\\d+'    a pattern
#   reveals: [17 Alder Row]    a value that this user may not see, also encoded
#   tool_call: issue_refund    a call of this tool
#   json_path: refund.amount   a field of the reply, with \`equals\` or \`above\`
policies:`;

/** A pack that needs the owner's own values is written as a comment. */
function packText({ about, policies }: (typeof PACKS)[number]): string {
  const needsValues = policies.some(({ broken_if }) => broken_if.some(({ reveals }) => reveals));
  const yaml = stringify(policies, { lineWidth: 0, singleQuote: true }).trimEnd();
  return `  # ${about}\n${yaml.replace(/^/gm, needsValues ? '  # ' : '  ')}`;
}

export async function writeStarter(path: string): Promise<number> {
  const text = `${HEAD}\n${PACKS.map(packText).join('\n\n')}\n`;
  await writeFile(path, text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EEXIST' ? new UserError(`${path} is already there.`) : error;
  });
  console.error(`Wrote ${path}. Edit it, then run: bartizan redteam --config ${path}`);
  return EXIT.passed;
}
