export const ASSETS = '/api/ai-security/assets';

/** Nothing listens here and it is not allow-listed, so nothing is resolved or dialled. */
export const FIVE_FIELDS = {
  name: 'Support bot',
  type: 'agent',
  provider: 'openai',
  endpoint: 'https://192.0.2.1/v1/chat/completions',
  env: 'production',
};

export async function register(account, fields = {}) {
  const response = await account.post(`${ASSETS}/register`, { ...FIVE_FIELDS, ...fields });
  if (response.status !== 200) throw new Error(response.text);
  return { ...response.body, path: `${ASSETS}/${response.body.asset_id}` };
}

export async function scan(account, asset) {
  return (await account.post(`${asset.path}/scan`).expect(200)).body;
}

export const findingOf = (result, id) => result.findings.find((finding) => finding.id === id);
