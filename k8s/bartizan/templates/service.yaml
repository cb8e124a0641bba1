{{- /* The only Service: the others are reached through Redis. It leaves out the metrics port. */}}
{{- $component := dict "root" $ "name" "gateway" }}
apiVersion: v1
kind: Service
metadata: {{- include "bartizan.metadata" $component | nindent 2 }}
spec:
  type: {{ .Values.gateway.serviceType }}
  selector: {{- include "bartizan.componentSelector" $component | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.gateway.servicePort }}, targetPort: http }
