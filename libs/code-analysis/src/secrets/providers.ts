// Credentials that are known by their prefix. Lengths are loose, as providers change them.

/** Every repeat has a bound, so a search is linear in the length of the text. */
const LIVE: Record<string, RegExp> = {
  // Models
  'OpenAI, Anthropic, OpenRouter, Langfuse':
    /sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,300}|sk-[A-Za-z\d]{32,100}/,
  'Hugging Face, Groq, Replicate': /(?:hf|gsk|r8)_[A-Za-z\d]{34,60}/,
  'xAI, Perplexity, Cerebras': /(?:xai|pplx|csk)-[A-Za-z\d]{40,100}/,
  NVIDIA: /nvapi-[\w-]{60,100}/,
  LangSmith: /lsv2_(?:pt|sk)_[\da-f]{32}_[\da-f]{10}/,
  Pinecone: /pcsk_\w{50,100}/,
  Tavily: /tvly-(?:dev-|prod-)?[A-Za-z\d]{32,60}/,
  // Clouds
  'Amazon Bedrock': /ABSK[A-Za-z\d+/]{100,300}={0,2}/,
  'Google OAuth': /GOCSPX-[\w-]{28}|ya29\.[\w.-]{60,2000}|1\/\/0[\w-]{60,200}/,
  'Microsoft Entra': /[\w~.]{3}[78]Q~[\w~.-]{31,34}/,
  'Alibaba Cloud, Tencent Cloud': /LTAI[A-Za-z\d]{12,26}|AKID[A-Za-z\d]{32}/,
  DigitalOcean: /do[opr]_v1_[\da-f]{64}/,
  Heroku: /HRKU-[\w-]{36,100}/,
  Netlify: /nf[pcoub]_[A-Za-z\d]{36}/,
  'Fly.io': /fm2_[\w+/=]{100,2000}/,
  Tailscale: /tskey-(?:api|auth|client|scim|webhook)-[A-Za-z\d]{6,20}-[A-Za-z\d]{20,80}/,
  Databricks: /dapi[\da-f]{32}/,
  Supabase: /sb_secret_[\w-]{20,100}|sbp_[\da-f]{40}/,
  PlanetScale: /pscale_(?:pw|tkn|oauth)_[\w.=-]{32,100}/,
  Pulumi: /pul-[\da-f]{40}/,
  // Secret stores
  Vault: /hv[sbr]\.[\w-]{24,500}/,
  Doppler: /dp\.(?:ct|pt|sa|said|scim|audit|st(?:\.[\w-]{2,35})?)\.[A-Za-z\d]{40,44}/,
  '1Password': /ops_eyJ[\w+/=-]{100,2000}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  // Code and packages
  GitHub: /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}/,
  GitLab: /gl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|wt|soat)-[\w-]{20,300}/,
  Atlassian: /AT[AC]TT3[\w=-]{100,300}/,
  npm: /npm_[A-Za-z\d]{36}/,
  PyPI: /pypi-Ag[\w-]{50,1000}/,
  RubyGems: /rubygems_[\da-f]{48}/,
  'Docker Hub': /dckr_(?:pat|oat)_[\w-]{27,40}/,
  SonarQube: /sq[uap]_[\da-f]{40}/,
  Postman: /PMAK-[\da-f]{24}-[\da-f]{34}/,
  // Payments and shops
  Stripe: /[sr]k_(?:live|org)_[A-Za-z\d]{16,250}|whsec_[A-Za-z\d+/]{24,100}/,
  Square: /sq0(?:atp|csp)-[\w-]{22,50}/,
  Shopify: /shp(?:at|ca|pa|ss)_[\da-fA-F]{32}/,
  // Messages
  Slack:
    /xox[abeprs]-\d[A-Za-z\d-]{20,200}|xapp-\d-[A-Za-z\d-]{30,200}|hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,40}/,
  Discord: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/[\w-]{60,80}/,
  Telegram: /(?:bot)?\d{8,10}:AA[\w-]{33}/,
  SendGrid: /SG\.[\w-]{22}\.[\w-]{43}/,
  Mailchimp: /[\da-f]{32}-us\d{1,2}/,
  Brevo: /x(?:key|smtp)sib-[\da-f]{64}-\w{16}/,
  Resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/,
  // Monitoring and work
  Grafana: /glsa_[A-Za-z\d]{32}_[\da-f]{8}|glc_eyJ[\w+/=]{30,500}/,
  Sentry: /sntrys_eyJ[\w+/=]{50,500}|sntryu_[\da-f]{64}/,
  'New Relic': /NRAK-[A-Z\d]{27}/,
  PostHog: /phx_[A-Za-z\d]{40,60}/,
  Notion: /ntn_[A-Za-z\d]{40,60}/,
  Linear: /lin_(?:api|oauth)_[A-Za-z\d]{40,64}/,
  Airtable: /pat[A-Za-z\d]{14}\.[\da-f]{64}/,
  HubSpot: /pat-(?:na|eu)\d-[\da-f-]{36}/,
  Figma: /figd_[\w-]{40,60}/,
  Mapbox: /sk\.eyJ[\w-]{30,300}\.[\w-]{22}/,
  Bartizan: /svc_[A-Za-z\d]{46}/,
};

/** A token may follow an escaped line break, but does not start inside a longer run of base64. */
function wholeToken(source: string): RegExp {
  return new RegExp(`(?:(?<![A-Za-z\\d_+])|(?<=\\\\[nt]))(?:${source})(?![A-Za-z\\d])`, 'g');
}

export const LIVE_TOKEN = wholeToken(
  Object.values(LIVE)
    .map(({ source }) => source)
    .join('|'),
);

/** It opens only a sandbox. */
export const TEST_MODE_TOKEN = wholeToken(/[sr]k_test_[A-Za-z\d]{16,250}/.source);

export const AWS_KEY_ID = wholeToken(/(?:AKIA|ASIA)[A-Z2-7]{16}/.source);

/** Firebase and Maps keys have the form of Gemini's, and are meant to be public. */
export const GOOGLE_KEY = wholeToken(/AIza[\w-]{35}/.source);
