image:
  # Required. Build docker/Dockerfile, and push it where the cluster can pull it.
  repository: ''
  # By default the chart's appVersion. A digest wins over a tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# The chart makes no Secret. Each of these is a key of one that exists, by default `existingSecret`.
existingSecret: bartizan
secrets:
  secret: { name: '', key: BARTIZAN_SECRET }
  # Present only during a rotation.
  secondSecret: { name: '', key: BARTIZAN_SECOND_SECRET }
  adminKey: { name: '', key: BARTIZAN_ADMIN_KEY }
  databaseUrl: { name: '', key: DATABASE_URL }
  redisUrl: { name: '', key: REDIS_URL }
  # Read only with redis.sentinels, and may be absent.
  sentinelPassword: { name: '', key: BARTIZAN_REDIS_SENTINEL_PASSWORD }
  # Read only with sso.issuer. The client secret may be absent, for a public client.
  ssoClientId: { name: '', key: BARTIZAN_SSO_CLIENT_ID }
  ssoClientSecret: { name: '', key: BARTIZAN_SSO_CLIENT_SECRET }

# Single sign-on. Its other settings go under `settings`, such as BARTIZAN_SSO_GROUPS_CLAIM.
sso:
  # The provider's issuer URL. With one, auth may reach public addresses.
  issuer: ''
  # The console's address, as browsers reach it. By default https:// and ingress.host.
  publicUrl: ''
  # Switches passwords off.
  required: false

postgres:
  # Connections of each pod. Five services use Postgres, so 4 replicas of each open 80.
  pool: 4
  # Applies if the URL has no `sslmode`: verify-full or disable.
  sslMode: verify-full

redis:
  # As host:port. The host in the Redis URL is then the name of the master.
  sentinels: []

# Private authorities, for Postgres, Redis, a proxy or your own endpoints. Name one source.
trustedCertificates:
  secret: ''
  configMap: ''
  key: ca.crt

# Settings for every pod, such as BARTIZAN_TRUSTED_PROXIES: 10.0.0.0/8. They win over the chart's.
settings: {}

# What each service has unless its entry under `services` says otherwise.
defaults:
  # Counts only with autoscaling off.
  replicas: 2
  autoscaling:
    enabled: true
    minReplicas: 2
    maxReplicas: 4
    cpuPercent: 80
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  # No CPU limit: a throttled process looks frozen to its callers.
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 768Mi }
  # The size of /tmp, the only place that a pod can write.
  scratchSize: 256Mi
  # Whether the network policy lets it reach public addresses.
  internet: false
  settings: {}
  # Further sources of settings, such as `- secretRef: { name: feed-keys }`.
  envFrom: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ''

services:
  gateway:
    resources:
      requests: { cpu: 500m }
      limits: { memory: 1Gi }
  auth: {}
  intel:
    # Feeds are downloaded to /tmp.
    internet: true
    scratchSize: 8Gi
    resources:
      requests: { cpu: 500m, memory: 768Mi }
      limits: { memory: 2Gi }
  posture:
    internet: true
  redteam:
    internet: true
  scanners:
    resources:
      requests: { cpu: 500m, memory: 512Mi }
      limits: { memory: 2Gi }
  orchestrator:
    # For webhooks.
    internet: true

# Runs before each install and upgrade. It takes the same keys as a service.
migration:
  deadlineSeconds: 1800

gateway:
  serviceType: ClusterIP
  servicePort: 80
  # How long a stopping gateway goes on serving, while the ingress learns that it is leaving.
  drainSeconds: 10

ingress:
  enabled: false
  className: ''
  annotations: {}
  # The AI security base address. It serves every route, and the console.
  host: ''
  # The threat intelligence base address, if that is another host: /api/v1 and /taxii2.
  intelHost: ''
  # A TLS Secret for both hosts.
  tlsSecret: ''

networkPolicy:
  enabled: true
  # Peers as in a NetworkPolicy. An empty list is anywhere.
  gatewayFrom: []
  postgresTo: []
  postgresPorts: [5432]
  redisTo: []
  redisPorts: [6379, 6380, 26379]
  # Who may scrape. Here an empty list is nobody.
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Egress rules for every pod: a trace collector, a proxy, private targets or receivers.
  extraEgress: []

metrics:
  enabled: true
  # These two need the Prometheus Operator.
  podMonitor: false
  prometheusRule: false
  # The labels by which your Prometheus selects them.
  labels: {}

tracing:
  # An OTLP/HTTP collector, such as http://otel-collector.monitoring:4318.
  endpoint: ''
  sampleRatio: 0.1

# Null for the three ids lets OpenShift assign its own.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
