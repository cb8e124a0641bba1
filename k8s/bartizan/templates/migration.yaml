{{- $component := dict "root" $ "name" "migrate" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "bartizan.metadata" $component | nindent 2 }}
  annotations:
    # If it fails, Helm changes nothing else, and the job stays for its log.
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  activeDeadlineSeconds: {{ int .Values.migration.deadlineSeconds }}
  template:
    metadata: {{- include "bartizan.podMetadata" $component | nindent 6 }}
    spec:
      {{- include "bartizan.pod" $component | nindent 6 }}
      restartPolicy: Never
      containers:
        - args: [migrate]
          {{- include "bartizan.container" $component | nindent 10 }}
