{{- range $name, $_ := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
{{- $config := include "bartizan.config" $component | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "bartizan.metadata" $component | nindent 2 }}
spec:
  {{- if not $config.autoscaling.enabled }}
  replicas: {{ $config.replicas }}
  {{- end }}
  minReadySeconds: 5
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "bartizan.componentSelector" $component | nindent 6 }}
  template:
    metadata: {{- include "bartizan.podMetadata" $component | nindent 6 }}
    spec:
      {{- include "bartizan.pod" $component | nindent 6 }}
      {{- /* After its drain, a process exits within 25 seconds. */}}
      terminationGracePeriodSeconds: {{ add 30 (ternary $.Values.gateway.drainSeconds 0 (eq $name "gateway")) }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "bartizan.componentSelector" $component | nindent 14 }}
        {{- end }}
      containers:
        - args: [service, {{ $name }}]
          {{- include "bartizan.container" $component | nindent 10 }}
          ports:
            - { name: http, containerPort: 3000 }
            {{- if $.Values.metrics.enabled }}
            - { name: metrics, containerPort: 9464 }
            {{- end }}
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          {{- /* It asks nothing of Redis or Postgres, so their outage restarts no pod. */}}
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 2
{{- end }}
