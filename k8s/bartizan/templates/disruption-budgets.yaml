{{- range $name, $_ := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
{{- $budget := (include "bartizan.config" $component | fromYaml).disruptionBudget }}
{{- if $budget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "bartizan.metadata" $component | nindent 2 }}
spec:
  maxUnavailable: {{ $budget.maxUnavailable }}
  {{- /* While Redis is down no pod is ready, and that must not block the drain of a node. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "bartizan.componentSelector" $component | nindent 6 }}
{{- end }}
{{- end }}
