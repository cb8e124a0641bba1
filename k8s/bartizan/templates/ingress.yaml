{{- with .Values.ingress }}
{{- if .enabled }}
{{- $paths := dict (required "Set ingress.host." .host) (list "/") }}
{{- if and .intelHost (ne .intelHost .host) }}
{{- $_ := set $paths .intelHost (list "/api/v1" "/taxii2") }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "bartizan.metadata" (dict "root" $ "name" "gateway") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .tlsSecret }}
  tls:
    - secretName: {{ quote . }}
      hosts: {{ keys $paths | sortAlpha | toJson }}
  {{- end }}
  rules:
    {{- range $host, $prefixes := $paths }}
    - host: {{ quote $host }}
      http:
        paths:
          {{- range $prefixes }}
          - path: {{ . }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "bartizan.name" $ }}-gateway
                port: { name: http }
          {{- end }}
    {{- end }}
{{- end }}
{{- end }}
