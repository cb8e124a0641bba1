{{- range $name, $_ := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
{{- $scaling := (include "bartizan.config" $component | fromYaml).autoscaling }}
{{- if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "bartizan.metadata" $component | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "bartizan.name" $ }}-{{ $name }}
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $scaling.cpuPercent }} }
  behavior:
    {{- /* A pod is busiest while it starts, which is no reason to start another. */}}
    scaleUp: { stabilizationWindowSeconds: 60 }
{{- end }}
{{- end }}
