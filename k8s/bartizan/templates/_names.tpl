{{/* Short enough for the longest suffix to fit in 63 characters. */}}
{{- define "bartizan.name" -}}
{{- $name := ternary .Release.Name (printf "%s-bartizan" .Release.Name) (contains "bartizan" .Release.Name) -}}
{{- $name | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "bartizan.selector" -}}
app.kubernetes.io/name: bartizan
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "bartizan.labels" -}}
{{ include "bartizan.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The helpers below take a component: (dict "root" $ "name" NAME). */}}

{{- define "bartizan.componentSelector" -}}
{{ include "bartizan.selector" .root }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "bartizan.metadata" -}}
name: {{ include "bartizan.name" .root }}-{{ .name }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "bartizan.labels" .root | nindent 2 }}
  app.kubernetes.io/component: {{ .name }}
{{- end }}

{{/* Its own values over the defaults. */}}
{{- define "bartizan.config" -}}
{{- $values := .root.Values -}}
{{- $own := ternary $values.migration (get $values.services .name) (eq .name "migrate") -}}
{{- mergeOverwrite (deepCopy $values.defaults) (deepCopy $own) | toYaml -}}
{{- end }}

{{- define "bartizan.usesPostgres" -}}
{{- if not (has .name (list "gateway" "scanners")) }}yes{{ end -}}
{{- end }}
