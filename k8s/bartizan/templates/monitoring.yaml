{{- define "bartizan.monitoringMetadata" -}}
name: {{ include "bartizan.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "bartizan.labels" . | nindent 2 }}
  {{- with .Values.metrics.labels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- if and .Values.metrics.enabled .Values.metrics.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "bartizan.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "bartizan.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - { port: metrics, interval: 30s }
{{- end }}
{{- if and .Values.metrics.enabled .Values.metrics.prometheusRule }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "bartizan.monitoringMetadata" . | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
