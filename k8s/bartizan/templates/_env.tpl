{{/* The plain settings of a component, as a map. */}}
{{- define "bartizan.settings" -}}
{{- $values := .root.Values -}}
{{- if ne .name "migrate" }}
HOST: 0.0.0.0
PORT: 3000
{{- if $values.metrics.enabled }}
BARTIZAN_METRICS_HOST: 0.0.0.0
BARTIZAN_METRICS_PORT: 9464
{{- end }}
{{- with $values.redis.sentinels }}
BARTIZAN_REDIS_SENTINELS: {{ join "," . | quote }}
{{- end }}
{{- with $values.tracing.endpoint }}
BARTIZAN_TRACES: 1
OTEL_EXPORTER_OTLP_ENDPOINT: {{ quote . }}
OTEL_TRACES_SAMPLER: parentbased_traceidratio
OTEL_TRACES_SAMPLER_ARG: {{ $values.tracing.sampleRatio }}
{{- end }}
{{- end }}
{{- if eq .name "gateway" }}
BARTIZAN_DRAIN_SECONDS: {{ $values.gateway.drainSeconds }}
{{- end }}
{{- if and (eq .name "auth") (or $values.sso.issuer $values.sso.required) }}
BARTIZAN_SSO_ISSUER: {{ required "sso.required needs sso.issuer" $values.sso.issuer | quote }}
BARTIZAN_SSO_REQUIRED: {{ ternary 1 0 $values.sso.required }}
{{- if $values.sso.publicUrl }}
BARTIZAN_PUBLIC_URL: {{ quote $values.sso.publicUrl }}
{{- else }}
BARTIZAN_PUBLIC_URL: https://{{ required "sso.issuer needs sso.publicUrl or ingress.host" $values.ingress.host }}
{{- end }}
{{- end }}
{{- if include "bartizan.usesPostgres" . }}
BARTIZAN_DATABASE_POOL: {{ $values.postgres.pool }}
PGSSLMODE: {{ $values.postgres.sslMode }}
{{- end }}
{{- if or $values.trustedCertificates.secret $values.trustedCertificates.configMap }}
NODE_EXTRA_CA_CERTS: /etc/bartizan/trust/{{ $values.trustedCertificates.key }}
{{- end }}
{{- end }}

{{- define "bartizan.secretEnv" -}}
{{- $source := get .root.Values.secrets .secret -}}
- name: {{ .setting }}
  valueFrom:
    secretKeyRef:
      name: {{ $source.name | default .root.Values.existingSecret | quote }}
      key: {{ $source.key | quote }}
      optional: {{ .optional | default false }}
{{- end }}

{{/* Each component gets only the secrets that it uses. */}}
{{- define "bartizan.env" -}}
{{- $root := .root -}}
{{- $config := include "bartizan.config" . | fromYaml -}}
{{- $settings := mergeOverwrite (include "bartizan.settings" . | fromYaml) $root.Values.settings $config.settings -}}
{{- range $name, $value := $settings }}
- name: {{ $name }}
  {{- /* Plain `quote` would print a million as 1e+06. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- if ne .name "migrate" }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_SECRET" "secret" "secret") }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_SECOND_SECRET" "secret" "secondSecret" "optional" true) }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "REDIS_URL" "secret" "redisUrl") }}
{{- if $root.Values.redis.sentinels }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_REDIS_SENTINEL_PASSWORD" "secret" "sentinelPassword" "optional" true) }}
{{- end }}
{{- end }}
{{- if include "bartizan.usesPostgres" . }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "DATABASE_URL" "secret" "databaseUrl") }}
{{- end }}
{{- if eq .name "gateway" }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_ADMIN_KEY" "secret" "adminKey") }}
{{- end }}
{{- if and (eq .name "auth") $root.Values.sso.issuer }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_SSO_CLIENT_ID" "secret" "ssoClientId") }}
{{ include "bartizan.secretEnv" (dict "root" $root "setting" "BARTIZAN_SSO_CLIENT_SECRET" "secret" "ssoClientSecret" "optional" true) }}
{{- end }}
{{- end }}
