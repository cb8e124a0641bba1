// Each file marks, after `finds`, every line that has a finding. All others must have none.
import { describe, expect, test } from 'vitest';
import { scanFile, verdictsOf } from './scan-file.js';

const FILES = {
  Dockerfile: `
FROM node:22 AS build
ENV FLASK_DEBUG=1
USER root
RUN apt-get update && \\
    # A comment does not end the instruction.
    curl -k https://get.invalid/a -o a && \\ # finds MEDIUM tls-verification-off
    true
FROM python:3 AS base
ENV LANG=C FLASK_DEBUG=1 # finds MEDIUM debug-mode
FROM base
RUN curl -fsSL https://get.invalid/b | sh # finds LOW unverified-download
CMD ["app"] # finds LOW container-runs-as-root`,

  'COMPOSE.YML': `
services:
  app:
    image: app
    privileged: true # finds MEDIUM privileged-container`,

  'docker-compose.prod.yml': `
x-base: &base
  privileged: true # finds MEDIUM privileged-container
services:
  app:
    <<: *base
    pid: host # finds MEDIUM host-exposed-to-container
    environment:
      - APP_DEBUG=\${APP_DEBUG:-true} # finds MEDIUM debug-mode
    volumes:
      - /:/host:ro # finds LOW host-exposed-to-container
      - /etc/localtime:/etc/localtime:ro
      - /run
  cache:
    image: redis:7
    command: redis-server --requirepass \${REDIS_PASSWORD}
    ports: ['6379:6379']
  db:
    image: docker.io/library/postgres:17
    environment: { POSTGRES_HOST_AUTH_METHOD: trust }
    ports: ['5432:5432'] # finds MEDIUM open-data-store`,

  'chart/templates/agent.yaml': `
{{- /* The agent. */}}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ include "name" . }}-agent
  annotations:
    {{ if .Values.role }}role: {{ .Values.role }}{{ end }}
    sum: "{{ .Values.sum }}"
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  template:
    spec:
      hostNetwork: {{ .Values.hostNetwork }}
      containers:
        - securityContext:
            privileged: true # finds MEDIUM privileged-container
            runAsUser: 0 # finds LOW container-runs-as-root
            capabilities: { drop: [ALL] }
      volumes:
        - hostPath: { path: /run/containerd/containerd.sock } # finds MEDIUM host-exposed-to-container
        - hostPath: { path: /var/log }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
rules:
  - { apiGroups: ['*'], resources: ['*'], verbs: [get] }
  - { apiGroups: ['*'], resources: ['*'], verbs: ['*'] } # finds MEDIUM cluster-wide-access`,

  '.github/workflows/test.yml': `
on: [pull_request_target, issue_comment]
env:
  TITLE: \${{ github.event.pull_request.title }}
jobs:
  greet:
    steps:
      - run: |
          echo "$TITLE \${{ github.event.pull_request.number }}"
          echo \${{ contains(github.event.comment.body, 'go') }}
          echo "\${{ env.TITLE }}" # finds HIGH workflow-script-injection
      - uses: actions/github-script@v7
        with:
          script: |
            log(\${{ toJSON(github.event.comment.body) }})
            log("\${{ github.event.comment.body }}") # finds HIGH workflow-script-injection
      - if: github.event.comment.author_association == 'OWNER'
        run: echo \${{ github.event.comment.body }} # finds MEDIUM workflow-script-injection
  read:
    steps:
      - uses: actions/checkout@v4
        with: { ref: '\${{ github.event.pull_request.head.sha }}' }
      - run: git diff --stat
  build:
    steps:
      - run: gh pr checkout "$NUMBER" # finds HIGH workflow-untrusted-checkout
      - run: make
  approved:
    environment: review
    steps:
      - uses: actions/checkout@v4
        with: { ref: '\${{ github.event.pull_request.head.sha }}' } # finds MEDIUM workflow-untrusted-checkout
      - uses: ./build`,

  '.github/workflows/branch.yml': `
on: pull_request
jobs:
  name:
    steps:
      - run: echo \${{ github.head_ref }} # finds LOW workflow-script-injection`,

  'action.yml': `
runs:
  using: composite
  steps:
    - run: git pull origin \${{ github.head_ref }} # finds MEDIUM workflow-script-injection`,

  'supabase/migrations/1.sql': `
-- alter table notes disable row level security;
create table public."notes" (id int, body text default ';');
alter table notes enable row level security;
create table private.keys (id int);
create table drafts (id int); # finds MEDIUM table-without-row-security
alter table orders disable row level security; # finds HIGH row-level-security-off
create policy "All for all" on notes for all using (true) with check (true); # finds HIGH open-database-rule
create policy members on notes for update to authenticated using ( true ); # finds MEDIUM open-database-rule
create policy server on notes to service_role using (true);
create policy own on notes for update using (auth.uid() = owner) with check (true);
create policy catalogue on plants for select using (true);
create policy everyone on orders for select using (true); # finds MEDIUM open-database-rule
create policy mistake on plants for delete using (true);
drop policy mistake on plants;
do $$ begin if not exists (select 1 from pg_policies) then
  create policy late on plants for delete to anon using (true); # finds HIGH open-database-rule
end if; end $$;`,

  'firestore.rules': `
service cloud.firestore {
  match /databases/{database}/documents {
    // allow write: if true;
    match /plants/{id} {
      allow read;
      allow update, delete; # finds HIGH open-database-rule
      allow create: if true && request.auth.uid == id;
    }
    match /{document=**} {
      allow read: if request.time < timestamp.date(2031, 1, 1); # finds HIGH open-database-rule
      allow write: if request.auth != null; # finds MEDIUM open-database-rule
    }
  }
}`,

  'database.rules.json': `
{
  // Comments are allowed here.
  "rules": {
    ".read": true, # finds HIGH open-database-rule
    "plants": { ".read": true, ".write": "auth.uid === 'gardener'" },
    "orders": { ".write": "true" } # finds HIGH open-database-rule
  }
}`,

  '.env': 'APP_ENV=production\nAPP_DEBUG=true # finds MEDIUM debug-mode',
  'local/.env': 'APP_ENV=local\nAPP_DEBUG=true',
  '.env.example': 'APP_DEBUG=true',
  'compose.dev.yaml': 'services:\n  app:\n    privileged: true',

  'src/main/resources/application.yml': `
version: @project.version@
management.endpoints:
  web:
    exposure:
      include: [health, heapdump] # finds MEDIUM management-endpoint-exposed
server:
  error.include-stacktrace: always # finds LOW stack-trace-exposed
---
spring.config.activate.on-profile: dev
spring.h2.console.enabled: true`,

  'Web.config': `
<system.web>
  <!-- <trace localOnly="false" /> -->
  <compilation targetFramework="4.8"
    debug="true" /> # finds MEDIUM debug-mode
  <customErrors mode="Off" /> # finds LOW stack-trace-exposed
</system.web>`,

  'appsettings.json': '{ "DetailedErrors": true } # finds LOW stack-trace-exposed',
  'appsettings.Development.json': '{ "DetailedErrors": true }',
};

describe.each(Object.entries(FILES))('%s', (path, marked) => {
  const expected = marked.split('\n').flatMap((line, index) => {
    const verdict = line.split(' # finds ')[1];
    return verdict ? `${index + 1} ${verdict}` : [];
  });
  const code = marked.replace(/ # finds .*/g, '');

  test.each([
    ['as written', code],
    ['with CRLF and a byte order mark', `\uFEFF${code.replaceAll('\n', '\r\n')}`],
  ])('%s', async (_, text) => {
    expect(await verdictsOf(path, text)).toEqual(expected);
  });
});

const laughs = Array.from(
  { length: 40 },
  (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
);

test.each([
  ['a syntax error', 'services:\n  app: [\n', /could not be fully parsed, at line/],
  ['aliases that multiply', `a0: &a0 x\n${laughs.join('\n')}`, /aliases/],
  [
    'deep nesting',
    `services: ${'['.repeat(50_000)}`,
    /nested too deeply|could not be fully parsed/,
  ],
])('a file with %s is not shown as clean', async (_, code, note) => {
  const { status, notes } = await scanFile('compose.yaml', code);
  expect(status).toBe('partial');
  expect(notes.join()).toMatch(note);
});
