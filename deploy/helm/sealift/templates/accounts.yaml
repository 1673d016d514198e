{{- range $service := include "sealift.services" . | splitList " " }}
{{- $one := dict "root" $ "service" $service }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "sealift.metadata" $one | nindent 2 }}
  {{- with (include "sealift.service" $one | fromJson).serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
