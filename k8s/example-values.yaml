# An install with most things switched on. Every value is described in bartizan/values.yaml.
image:
  repository: registry.example.com/bartizan

secrets:
  # A Secret that a Postgres operator keeps.
  databaseUrl: { name: bartizan-postgres-app, key: uri }

redis:
  sentinels: ['redis-0.redis:26379', 'redis-1.redis:26379', 'redis-2.redis:26379']

trustedCertificates:
  secret: internal-authority

settings:
  BARTIZAN_TRUSTED_PROXIES: 10.42.0.0/16
  BARTIZAN_REGISTRATION: true
  BARTIZAN_PRO_INTEL_PER_DAY: 1000000

services:
  intel:
    envFrom:
      - secretRef: { name: feed-keys }
  scanners:
    autoscaling: { maxReplicas: 8 }
    nodeSelector: { kubernetes.io/arch: amd64 }
    tolerations: [{ key: batch, operator: Exists }]

ingress:
  enabled: true
  className: traefik
  host: bartizan.example.com
  intelHost: intel.example.com
  tlsSecret: bartizan-tls

networkPolicy:
  gatewayFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: ingress }
  postgresTo:
    - ipBlock: { cidr: 10.20.0.0/24 }
  extraEgress:
    - to:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 4318 }]

metrics:
  podMonitor: true
  prometheusRule: true
  labels: { release: prometheus }

tracing:
  endpoint: http://otel-collector.monitoring:4318
