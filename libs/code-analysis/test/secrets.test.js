// Each secret is made here from a seed, so that no whole one stands in the repository.
import { createHash, generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { scanFile, verdictsOf } from './scan-file.js';

const bytes = (seed) => createHash('shake256', { outputLength: 300 }).update(seed).digest();
const random = (length, seed = 'fern') =>
  bytes(seed).toString('base64').replace(/\W/g, '').slice(0, length);
const hex = (length) => bytes('moss').toString('hex').slice(0, length);
const jwt = (claims) =>
  [{ alg: 'HS256' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .concat(random(43))
    .join('.');

const PASSWORD = ['Reed', '6Hs4', 'Bn1y', 'sage'].join('-');
const KEY = random(32);
const GITHUB = `ghp_${random(36)}`;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const PEM = privateKey.export({ type: 'pkcs8', format: 'pem' });
const notebook = (...source) => JSON.stringify({ cells: [{ cell_type: 'code', source }] }, null, 1);

async function expectMasked(path, code, secret, verdict) {
  const analysis = await scanFile(path, code);
  expect(analysis.findings.map(({ severity, rule_id }) => `${severity} ${rule_id}`)).toEqual([
    verdict,
  ]);
  expect(JSON.stringify(analysis)).not.toContain(secret.slice(-10));
}

test.each([
  ['.env', `DB_PASSWORD=${PASSWORD} # for the shop`],
  ['.env.production', `export MAIL_PASSWORD="${PASSWORD}"\r\n`],
  ['config/app.yml', `datasource:\n  password: ${PASSWORD}`],
  ['application.yml', `password: \${DB_PASSWORD:${PASSWORD}}`],
  [
    'compose.yaml',
    `services:\n  db:\n    environment:\n      - DB_PASSWORD=\${DB_PASSWORD:-${PASSWORD}}`,
  ],
  ['pod.yaml', `env:\n  - name: DB_PASSWORD\n    value: "${PASSWORD}"`],
  ['../test-run/shop/.env', `DB_PASSWORD=${PASSWORD}`],
  ['mail.properties', `mail.smtp.password = ${PASSWORD}`],
  ['app.ini', `[db]\npasswd=${PASSWORD}`],
  ['app.toml', `api_key = '${PASSWORD}'`],
  ['settings.json', `{"Smtp":{"Password":"${PASSWORD}"}}`],
  ['settings.xml', `<server><password>${PASSWORD}</password></server>`],
  ['web.config', `<add key="ApiKey" value="${PASSWORD}" />`],
  ['web.config', `<add connectionString="Server=db;User Id=sa;Password=${PASSWORD};" />`],
  ['main.tf', `resource "db" "main" {\n  password = "${PASSWORD}"\n}`],
  ['variables.tf', `variable "db_password" {\n  type = string\n  default = "${PASSWORD}"\n}`],
  ['Dockerfile', `FROM scratch\nENV DB_PASSWORD ${PASSWORD}`],
  ['.github/workflows/deploy.yml', `env:\n  DEPLOY_PASSWORD: ${PASSWORD}`],
  ['deploy.sh', `tool --password ${PASSWORD}`],
  ['deploy.sh', `curl -u shop:${PASSWORD} "$URL"`],
  ['deploy.sh', `psql postgres://shop:${PASSWORD}@db.shop.invalid/shop`],
  ['init.sql', `CREATE USER shop WITH PASSWORD '${PASSWORD}';`],
  ['growth.ipynb', notebook(`connect(user="shop", password="${PASSWORD}")`)],
  ['Main.kt', `val dbPassword: String = "${PASSWORD}"`],
  ['config.php', `<?php define('DB_PASSWORD', '${PASSWORD}');`],
  ['src/main/java/com/example/demo/Db.java', `class Db { String password = "${PASSWORD}"; }`],
])('a password in %s is HIGH and masked: %#', (path, code) =>
  expectMasked(path, code, PASSWORD, 'HIGH hardcoded-password'),
);

test.each([
  ['.env', `WEATHER_TOKEN=${KEY}`],
  ['.npmrc', `//packages.invalid/:_authToken=${KEY}`],
  ['app.js', `// apiKey: '${KEY}'`],
  ['app.js', `fetch(url, { headers: { Authorization: 'Bearer ${KEY}' } })`],
  ['growth.ipynb', notebook(`%env WEATHER_API_KEY=${KEY}\n`)],
])('a random value with a telling name in %s is HIGH: %#', (path, code) =>
  expectMasked(path, code, KEY, 'HIGH hardcoded-password'),
);

test.each([
  ['ghp_', random(36)],
  ['glpat-', random(20)],
  ['sk-ant-api03-', random(90)],
  ['sk_live_', random(24)],
  [
    'AKIA',
    random(60)
      .replace(/[^A-Z2-7]/g, '')
      .slice(0, 16),
  ],
  ['xoxb-', `2401-8830-${random(24)}`],
  ['hvs.', random(24)],
  ['dp.st.prd.', random(43)],
  ['dop_v1_', hex(64)],
  ['hf_', random(34)],
  ['7203948571:AA', random(33)],
])('a token that starts %s needs no name', (prefix, rest) =>
  expectMasked('README.md', `Use ${prefix}${rest} here.`, rest, 'CRITICAL provider-token'),
);

test.each([
  ['server.pem', PEM],
  ['account.json', JSON.stringify({ private_key: PEM })],
  ['secret.yaml', `data:\n  tls.key: ${btoa(PEM)}`],
  ['app.yml', `rsa:\n  private_key: ${PEM.replace(/-.*-|\n/g, '')}`],
  ['key.jwk', JSON.stringify(privateKey.export({ format: 'jwk' }))],
])('a private key in %s is CRITICAL', async (path, code) => {
  const { findings } = await scanFile(path, code);
  expect(findings).toMatchObject([{ rule_id: 'private-key', severity: 'CRITICAL' }]);
  expect(findings[0].snippet).not.toMatch(/[\w+/-]{32}/);
});

test.each([
  ['app.py', "app.config['SECRET_KEY'] = 'dev'", 'HIGH'],
  ['app.py', "app.secret_key = b'hush-hush'", 'HIGH'],
  ['app.js', "app.use(session({ secret: 'keyboard cat' }))", 'HIGH'],
  ['auth.go', 'package a\nvar jwtKey = []byte("supersecret")', 'HIGH'],
  ['application.yml', 'jwt:\n  secret: shop-signing', 'HIGH'],
  ['seed.js', "create({ name: 'admin', hash: bcrypt.hashSync('admin123', 10) })", 'HIGH'],
  ['seed.py', "User.objects.create_superuser('admin', 'a@shop.invalid', 'admin123')", 'HIGH'],
  ['app.js', "const JWT_SECRET = process.env.JWT_SECRET || 'your-secret-key'", 'MEDIUM'],
  ['seed.py', 'ADMIN_PASSWORD = "admin"', 'MEDIUM'],
  ['application.yml', 'password: 123456', 'MEDIUM'],
  ['app.js', `pay('sk_test_${random(24)}')`, 'MEDIUM'],
  ['tests/api.py', `use("${GITHUB}")`, 'MEDIUM'],
  ['compose.yaml', 'services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: postgres', 'LOW'],
  ['app.py', 'URL = "postgres://shop:shop@localhost/shop"', 'LOW'],
  ['.github/workflows/ci.yml', `env:\n  SECRET_KEY: ${KEY}`, 'MEDIUM'],
  [
    'config/secrets.yml',
    `development:\n  secret_key_base: ${KEY}\ntest:\n  secret_key_base: ${KEY}`,
    'MEDIUM',
  ],
  ['config/secrets.yml', `test:\n  pool: 1\nproduction:\n  secret_key_base: ${KEY}`, 'HIGH'],
  ['page.html', `<pre>api_key = "${KEY}"</pre>`, 'LOW'],
  ['names.go', 'package a\nconst JWTSecretKey = "JWTSecret"', 'LOW'],
  ['login.py', 'if password == "opensesame": pass', 'MEDIUM'],
  ['pay.json', `{"IsSandbox": true, "SecretKey": "${KEY}"}`, 'MEDIUM'],
  ['chart/values.yaml', `# clientSecret: ${KEY}`, 'LOW'],
  ['.env.example', `API_KEY=${KEY}`, 'LOW'],
  ['test/fixtures/server.pem', PEM, 'LOW'],
])('a secret in %s has its severity: %#', async (path, code, severity) => {
  expect((await scanFile(path, code)).findings).toMatchObject([{ category: 'secrets', severity }]);
});

describe('no finding', () => {
  test.each([
    ['.env', 'API_KEY=your-api-key-here\nDB_PASSWORD=changeme\nSECRET_KEY=\nTOKEN=<token>'],
    ['.env', `GITHUB_TOKEN=ghp_${'x'.repeat(36)}\nAWS_KEY=AKIA${'IOSFODNN7'}EXAMPLE`],
    ['.env', 'DB_PASSWORD=$OTHER\nKEY_PASSWORD=$(cat file)\nPASSWORD_FILE=/run/secrets/db'],
    ['compose.yaml', 'x:\n  - DB_PASSWORD=${DB_PASSWORD:?Variable not set}'],
    ['.github/workflows/ci.yml', 'env:\n  TOKEN: ${{ secrets.TOKEN }}\n  DB_PASSWORD: postgres'],
    [
      'values.yaml',
      'existingSecret: db-auth\nsecretKey: password\ntlsSecret: shop-tls\n# password: hunter2',
    ],
    ['database.yml', "password: <%= ENV['DB_PASSWORD'] %>"],
    ['secret.yaml', `data:\n  password: ${btoa('change-me-please')}`],
    ['main.tf', 'password = var.db_password\nsecret = "${random_password.db.result}"'],
    ['users.yml', `password: $2b$12$${random(53)}`],
    ['package-lock.json', `{"js-tokens": "4.0.0", "integrity": "sha512-${random(86)}=="}`],
    ['form.jsx', `<input placeholder="sk-${'myKey'}ToReachTheVectorStoreInstance" />`],
    ['api.js', "const authToken = Buffer.from(pair).toString('base64');"],
    ['setup.sh', 'sed -i "s/DB_PASSWORD=.*/DB_PASSWORD=$chosen/" .env'],
    ['keys.py', 'secret_key = secret_key.encode("cp1252")\nif user.password == "LDAP": pass'],
    ['fields.ts', "const types = { PASSWORD: 'password' };"],
    ['de.js', "export const de = { password: 'Passwort' };"],
    ['labels.js', "export const nl = { password: 'Wachtwoord' };"],
    ['locales/fi.json', '{"password": "Tunnussana1"}'],
    ['events.py', 'RESET_PASSWORD = "user.reset_password"\nAPI_KEY = "X-Api-Key"'],
    ['pay.js', `const apiKey = 'pk_live_${random(24)}';`],
    ['db.js', `const apiKey = '${jwt({ iss: 'supabase', role: 'anon' })}';`],
    ['firebase.js', `init({ apiKey: 'AIza${random(35)}', authDomain: 'shop.invalid' });`],
    ['app.js', `const PUBLIC_KEY = '${KEY}', cacheKey = '${KEY}', commit = '${hex(40)}';`],
    ['app.js', `const token = '${jwt({ sub: 'ivy', exp: 1500000000 })}';`],
    ['tests/test_login.py', `login(password="${PASSWORD}")`],
    ['login.spec.ts', "jwt.sign(claims, 'shhh')"],
    ['README.md', 'Connect to postgres://user:password@host/db. The password: anything you like.'],
  ])('in %s: %#', async (path, code) => {
    expect(await verdictsOf(path, code)).toEqual([]);
  });
});

test('a secret that is not reported is still masked in another finding', async () => {
  const { findings } = await scanFile(
    'locales/load.py',
    `connect(password="${PASSWORD}", debug=eval(request.args["x"]))`,
  );
  expect(findings.map(({ rule_id }) => rule_id)).toEqual(['code-injection']);
  expect(findings[0].snippet).not.toContain(PASSWORD);
});

test.each([
  'key=',
  'password',
  'password:"',
  '://a:',
  'eyJ',
  ';Password=a1b2',
  'curl ',
  '-----BEGIN PRIVATE KEY-----',
])('a secret is found after half a megabyte of %s', async (piece) => {
  const code = `${piece.repeat(2 ** 19 / piece.length)}\n${GITHUB}`;
  expect(await verdictsOf('notes.txt', code)).toContain('2 CRITICAL provider-token');
});
