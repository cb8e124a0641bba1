const PROVIDER_HOSTS = [
  'api.openai.com',
  'api.anthropic.com',
  'generativelanguage.googleapis.com',
  'api.mistral.ai',
  'api.groq.com',
  'api.together.xyz',
  'api.fireworks.ai',
  'api.deepseek.com',
  'api.cohere.com',
  'api.x.ai',
  'openrouter.ai',
];

/** Each Azure customer has a name of its own, but only Microsoft's service answers there. */
const AZURE_HOST = /^[a-z0-9-]+\.(?:openai|services\.ai|cognitiveservices)\.azure\.com$/;

const BEDROCK_HOST = /^bedrock-runtime(?:-fips)?\.[a-z]{2}(?:-[a-z]+){1,2}-\d\.amazonaws\.com$/;

/** Whether the URL is a model vendor's own API, where a key shows the right to call it. */
export function isModelProvider({ protocol, hostname, port }: URL): boolean {
  const isKnown =
    PROVIDER_HOSTS.includes(hostname) || AZURE_HOST.test(hostname) || BEDROCK_HOST.test(hostname);
  return isKnown && protocol === 'https:' && port === '';
}
