{{- range $service := include "sealift.services" . | splitList " " }}
{{- $one := dict "root" $ "service" $service }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "sealift.metadata" $one | nindent 2 }}
spec:
  {{- /* Neither a lone replica nor a broken one may block a node's drain. */}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "sealift.selector" $one | nindent 6 }}
{{- end }}
