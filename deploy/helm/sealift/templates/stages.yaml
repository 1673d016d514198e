{{- range $service := include "sealift.stages" . | splitList " " }}
{{- $stage := dict "root" $ "service" $service }}
{{- $own := get $.Values $service }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sealift.metadata" $stage | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- include "sealift.selector" $stage | nindent 6 }}
  template: {{- include "sealift.pod" $stage | nindent 4 }}
{{- end }}
