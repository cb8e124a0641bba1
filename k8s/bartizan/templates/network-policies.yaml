{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- range $name := append (keys .Values.services | sortAlpha) "migrate" }}
{{- $component := dict "root" $ "name" $name }}
{{- $isScraped := and $.Values.metrics.enabled $policy.metricsFrom (ne $name "migrate") }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "bartizan.metadata" $component | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "bartizan.componentSelector" $component | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if or $isScraped (eq $name "gateway") }}
  ingress:
    {{- if eq $name "gateway" }}
    - from: {{ toJson $policy.gatewayFrom }}
      ports: [{ port: 3000 }]
    {{- end }}
    {{- if $isScraped }}
    - from: {{ toJson $policy.metricsFrom }}
      ports: [{ port: 9464 }]
    {{- end }}
  {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- if ne $name "migrate" }}
    - to: {{ toJson $policy.redisTo }}
      ports:
        {{- range $policy.redisPorts }}
        - port: {{ . }}
        {{- end }}
    {{- end }}
    {{- if include "bartizan.usesPostgres" $component }}
    - to: {{ toJson $policy.postgresTo }}
      ports:
        {{- range $policy.postgresPorts }}
        - port: {{ . }}
        {{- end }}
    {{- end }}
    {{- if or (include "bartizan.config" $component | fromYaml).internet (and (eq $name "auth") $.Values.sso.issuer) }}
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: '2000::/3' }
    {{- end }}
    {{- with $policy.extraEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
