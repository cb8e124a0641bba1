// A server-side dry run of the chart, in a namespace that enforces Pod Security "restricted".
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT, run } from '#testing/servers/process.js';
import { startApiServer } from './api-server.js';
import { CHART, NAMESPACE, podTemplates, render } from './helm.js';

const SSO = {
  sso: {
    issuer: 'https://id.example.com',
    publicUrl: 'https://bartizan.example.com',
    required: true,
  },
  secrets: { ssoClientSecret: { name: 'provider', key: 'secret' } },
};

const VARIANTS = [
  {},
  parse(readFileSync(join(ROOT, 'k8s/example-values.yaml'), 'utf8')),
  {
    ...SSO,
    defaults: { autoscaling: { enabled: false }, disruptionBudget: { enabled: false } },
    networkPolicy: { enabled: false },
    metrics: { enabled: false },
    trustedCertificates: { configMap: 'authorities' },
    image: { repository: 'bartizan', digest: `sha256:${'0'.repeat(64)}`, pullSecrets: ['pull'] },
  },
];

/** A stand-in for a type of the Prometheus Operator. It checks the metadata alone. */
function monitoringType(kind) {
  const [group, plural] = ['monitoring.coreos.com', `${kind.toLowerCase()}s`];
  const schema = {
    openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  };
  const versions = [{ name: 'v1', served: true, storage: true, schema }];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions },
  };
}

function prepare(kubectl) {
  const labels = {
    'pod-security.kubernetes.io/enforce': 'restricted',
    'pod-security.kubernetes.io/warn': 'restricted',
  };
  kubectl(
    ['create', '--filename', '-'],
    [
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE, labels } },
      {
        apiVersion: 'v1',
        kind: 'ServiceAccount',
        metadata: { name: 'default', namespace: NAMESPACE },
      },
      ...['PodMonitor', 'PrometheusRule'].map(monitoringType),
    ],
  );
  kubectl(['wait', '--for', 'condition=established', 'crd', '--all']);
}

/** The server only warns of a Deployment, and enforces on its pods, so those are sent too. */
function podsOf(objects) {
  return podTemplates(objects).map(({ metadata, spec }, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name: `pod-${index}`, namespace: NAMESPACE },
    spec,
  }));
}

/** The dry run must be able to fail, in each of the three ways. */
function assertStrict(dryRun) {
  const asRoot = render({ podSecurityContext: { runAsNonRoot: false, runAsUser: 0 } });
  const deployment = asRoot.find(({ kind }) => kind === 'Deployment');
  assert.throws(() => dryRun([deployment]), /would violate PodSecurity/);
  assert.throws(() => dryRun(podsOf([deployment])), /forbidden: violates PodSecurity/);
  assert.throws(() => dryRun([{ ...deployment, spek: {} }]), /unknown field/);
  assert.throws(() => render({ ingres: {} }), /ingres/);
}

function assertOnlyGatewayIsExposed(objects) {
  const componentOf = ({ metadata }) => metadata.labels['app.kubernetes.io/component'];
  const ofKind = (wanted) => objects.filter(({ kind }) => kind === wanted);
  const policies = ofKind('NetworkPolicy');
  const takesRequests = ({ spec }) =>
    spec.ingress?.some(({ ports }) => ports.some(({ port }) => port === 3000));
  assert.deepEqual(policies.map(componentOf).sort(), podTemplates(objects).map(componentOf).sort());
  assert.deepEqual(policies.filter(takesRequests).map(componentOf), ['gateway']);
  assert.deepEqual(ofKind('Service').map(componentOf), ['gateway']);
}

function assertOnlyAuthHasTheClient() {
  const settings = podTemplates(render(SSO)).flatMap(({ metadata, spec }) =>
    spec.containers[0].env
      .filter(({ name }) => name.startsWith('BARTIZAN_SSO_CLIENT'))
      .map(({ valueFrom }) => {
        const { name, key } = valueFrom.secretKeyRef;
        return `${metadata.labels['app.kubernetes.io/component']} ${name}/${key}`;
      }),
  );
  assert.deepEqual(settings, ['auth bartizan/BARTIZAN_SSO_CLIENT_ID', 'auth provider/secret']);
  assert.throws(() => render({ sso: { issuer: SSO.sso.issuer } }), /sso.publicUrl/);
}

export async function check() {
  run('helm', ['lint', '--strict', CHART, '--set', 'image.repository=bartizan']);
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.equal(parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8')).appVersion, version);
  const kubectl = await startApiServer();
  prepare(kubectl);
  const dryRun = (objects) =>
    kubectl(['create', '--dry-run=server', '--validate=strict', '--filename', '-'], objects);

  const variants = VARIANTS.map(render);
  const counts = variants.map((objects) => {
    const accepted = dryRun([...objects, ...podsOf(objects)]);
    return accepted.trim().split('\n').length;
  });
  assertOnlyGatewayIsExposed(variants[0]);
  assertOnlyAuthHasTheClient();
  assertStrict(dryRun);
  const { gitVersion } = JSON.parse(kubectl(['get', '--raw', '/version']));
  return `${counts.join(', ')} objects accepted with no warning by Kubernetes ${gitVersion}`;
}
