{{- if not .Values.transfersConfigMap }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sealift.metadata" (dict "root" . "suffix" "transfers") | nindent 2 }}
{{- with .Values.transfers }}
data:
  {{- range $name, $text := . }}
  {{ print $name ".yaml" | quote }}: {{ quote $text }}
  {{- end }}
{{- end }}
{{- end }}
