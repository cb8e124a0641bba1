{{- define "bartizan.image" -}}
{{- $repository := required "Set image.repository to where you pushed the image." .Values.image.repository -}}
{{- if .Values.image.digest -}}
{{ $repository }}@{{ .Values.image.digest }}
{{- else -}}
{{ $repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end -}}
{{- end }}

{{- define "bartizan.podMetadata" -}}
{{- $config := include "bartizan.config" . | fromYaml -}}
labels:
  {{- include "bartizan.labels" .root | nindent 2 }}
  app.kubernetes.io/component: {{ .name }}
  {{- with $config.podLabels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with $config.podAnnotations }}
annotations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* What the services and the migration share of a pod. */}}
{{- define "bartizan.pod" -}}
{{- $config := include "bartizan.config" . | fromYaml -}}
{{- $trust := .root.Values.trustedCertificates -}}
automountServiceAccountToken: false
{{- /* A Service named bartizan-metrics would otherwise set BARTIZAN_METRICS_PORT. */}}
enableServiceLinks: false
securityContext: {{- toYaml .root.Values.podSecurityContext | nindent 2 }}
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- with get $config $key }}
{{ dict $key . | toYaml }}
{{- end }}
{{- end }}
volumes:
  - name: scratch
    emptyDir: { sizeLimit: {{ $config.scratchSize }} }
  {{- if $trust.secret }}
  - name: trust
    secret:
      secretName: {{ quote $trust.secret }}
      items: [{ key: {{ quote $trust.key }}, path: {{ quote $trust.key }} }]
  {{- else if $trust.configMap }}
  - name: trust
    configMap: { name: {{ quote $trust.configMap }} }
  {{- end }}
{{- end }}

{{/* The same of its container. */}}
{{- define "bartizan.container" -}}
{{- $config := include "bartizan.config" . | fromYaml -}}
{{- $trust := .root.Values.trustedCertificates -}}
name: {{ .name }}
image: {{ include "bartizan.image" .root | quote }}
imagePullPolicy: {{ .root.Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
resources: {{- toYaml $config.resources | nindent 2 }}
env: {{- include "bartizan.env" . | trim | nindent 2 }}
{{- with $config.envFrom }}
envFrom: {{- toYaml . | nindent 2 }}
{{- end }}
volumeMounts:
  - { name: scratch, mountPath: /tmp }
  {{- if or $trust.secret $trust.configMap }}
  - { name: trust, mountPath: /etc/bartizan/trust, readOnly: true }
  {{- end }}
{{- end }}
