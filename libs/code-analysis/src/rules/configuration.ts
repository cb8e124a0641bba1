// Rules for settings files. Each belongs to one of the categories that rules for code have.
import type { Rule } from './rule.js';

const WORKFLOW = { path: '.github/workflows/ci.yml' };
const COMPOSE = { path: 'compose.yaml' };
const DOCKERFILE = { path: 'Dockerfile' };
const MIGRATION = { path: 'supabase/migrations/1_notes.sql' };

const workflow = (trigger: string, ...steps: string[]): string =>
  `on: ${trigger}\njobs:\n  build:\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const service = (...lines: string[]): string =>
  `services:\n  app:\n${lines.map((line) => `    ${line}\n`).join('')}`;
const binding = (role: string): string =>
  `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nroleRef: { name: ${role} }\nsubjects: [{ kind: ServiceAccount, name: app }]`;
const firestore = (condition: string): string =>
  `service cloud.firestore {\n  match /databases/{db}/documents/users/{id} {\n    allow write: if ${condition};\n  }\n}`;

const CHECK_OUT_HEAD =
  'uses: actions/checkout@v4\n        with:\n          ref: ${{ github.event.pull_request.head.sha }}';

export const CONFIGURED_INJECTION = {
  'workflow-script-injection': {
    title: "An outsider's text is written into a workflow's script",
    severity: 'HIGH',
    weakSeverity: 'LOW',
    cwe: 78,
    remediation: 'Pass the value in `env:`, and use it in the script as a quoted variable.',
    example: [
      WORKFLOW,
      workflow('issues', 'run: echo "${{ github.event.issue.title }}"'),
      workflow(
        'issues',
        'run: echo "$TITLE"\n        env:\n          TITLE: ${{ github.event.issue.title }}',
      ),
    ],
  },
  'workflow-untrusted-checkout': {
    title: "A workflow with the repository's secrets runs the code of a pull request",
    severity: 'HIGH',
    cwe: 829,
    remediation:
      'Build pull requests on `pull_request`, and do what needs secrets in a workflow that runs none of their code.',
    example: [
      WORKFLOW,
      workflow('pull_request_target', CHECK_OUT_HEAD, 'run: npm ci'),
      workflow('pull_request', CHECK_OUT_HEAD, 'run: npm ci'),
    ],
  },
  'action-from-branch': {
    title: "A workflow runs whatever is on the branch of another's action",
    severity: 'LOW',
    cwe: 829,
    remediation: 'Name a commit of the action by its full hash.',
    example: [
      WORKFLOW,
      workflow('push', 'uses: someone/deploy@main'),
      workflow('push', `uses: someone/deploy@${'5f0c'.repeat(10)}`),
    ],
  },
  'unverified-download': {
    title: 'A script is downloaded and run with no check',
    severity: 'MEDIUM',
    cwe: 494,
    remediation: 'Download it over HTTPS, and compare its checksum before it runs.',
    example: [
      DOCKERFILE,
      'FROM alpine\nRUN wget -O- http://get.example/install | sh',
      'FROM alpine\nRUN wget https://get.example/install && sha256sum -c sums && sh install',
    ],
  },
} satisfies Record<string, Rule>;

export const CONFIGURED_ACCESS = {
  'workflow-write-all': {
    title: "A workflow's token may write to everything",
    severity: 'LOW',
    cwe: 250,
    remediation: 'List the permissions that each job needs.',
    example: [
      WORKFLOW,
      `permissions: write-all\n${workflow('push', 'run: make')}`,
      `permissions: { contents: read }\n${workflow('push', 'run: make')}`,
    ],
  },
  'privileged-container': {
    title: 'A container has the privileges to take over its host',
    severity: 'MEDIUM',
    cwe: 250,
    remediation: 'Remove the setting, and add only the capabilities that the program needs.',
    example: [COMPOSE, service('privileged: true'), service('cap_add: [NET_BIND_SERVICE]')],
  },
  'host-exposed-to-container': {
    title: "A container reaches its host's files, processes, network or container runtime",
    severity: 'MEDIUM',
    cwe: 668,
    remediation:
      'Use a volume, and namespaces of its own. A read-only socket still takes commands.',
    example: [
      COMPOSE,
      service("volumes: ['/var/run/docker.sock:/var/run/docker.sock']"),
      service("volumes: ['data:/data']"),
    ],
  },
  'container-runs-as-root': {
    title: 'A container runs as root',
    severity: 'LOW',
    cwe: 250,
    remediation: 'Run it as another user, with `USER` or `runAsUser`.',
    example: [
      DOCKERFILE,
      'FROM node:22\nCMD ["node", "app.js"]',
      'FROM node:22\nUSER node\nCMD ["node", "app.js"]',
    ],
  },
  'open-data-store': {
    title: 'A data store with no password is published on every address of its host',
    severity: 'MEDIUM',
    cwe: 306,
    remediation: 'Require a password, and publish the port on 127.0.0.1 or not at all.',
    example: [
      COMPOSE,
      service('image: redis:7', "ports: ['6379:6379']"),
      service('image: redis:7', "ports: ['127.0.0.1:6379:6379']"),
    ],
  },
  'cluster-wide-access': {
    title: 'A Kubernetes role gives control of the whole cluster',
    severity: 'MEDIUM',
    cwe: 269,
    remediation: 'Bind a role that names the resources and verbs that are needed.',
    example: [{ path: 'rbac.yaml' }, binding('cluster-admin'), binding('view')],
  },
  'cluster-open-to-anyone': {
    title: 'A Kubernetes role that can write is given to every caller',
    severity: 'HIGH',
    cwe: 306,
    remediation: 'Bind the role to named users or service accounts.',
    example: [
      { path: 'rbac.yaml' },
      binding('edit').replace('ServiceAccount, name: app', 'User, name: system:anonymous'),
      binding('edit'),
    ],
  },
  'open-database-rule': {
    title: "A database rule lets anyone reach other users' data",
    severity: 'HIGH',
    cwe: 284,
    remediation: "Compare the record's owner with the caller: `auth.uid()` or `request.auth.uid`.",
    example: [{ path: 'firestore.rules' }, firestore('true'), firestore('request.auth.uid == id')],
  },
  'policy-trusts-user-metadata': {
    title: 'A policy trusts metadata that users can set for themselves',
    severity: 'HIGH',
    cwe: 807,
    remediation: 'Keep roles in `app_metadata`, or in a table that users cannot write to.',
    example: [
      MIGRATION,
      "create policy admins on notes using (auth.jwt() -> 'user_metadata' ->> 'role' = 'admin');",
      "create policy admins on notes using (auth.jwt() -> 'app_metadata' ->> 'role' = 'admin');",
    ],
  },
  'table-without-row-security': {
    title: 'A Supabase table is created without row-level security',
    severity: 'MEDIUM',
    cwe: 862,
    isHeuristic: true,
    remediation: 'Enable it in the same migration. Until then, the public key opens the table.',
    example: [
      MIGRATION,
      'create table notes (id int);',
      'create table notes (id int);\nalter table notes enable row level security;',
    ],
  },
  'management-endpoint-exposed': {
    title: "A console or endpoint that shows the application's insides is switched on",
    severity: 'MEDIUM',
    cwe: 200,
    remediation: 'Switch it off in production, or serve it on a private port behind a sign-in.',
    example: [
      { path: 'application.properties' },
      'management.endpoints.web.exposure.include=*',
      'management.endpoints.web.exposure.include=health',
    ],
  },
} satisfies Record<string, Rule>;
