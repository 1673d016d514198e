{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "sealift.metadata" (dict "root" . "labels" $monitoring.labels) | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "sealift.selector" (dict "root" .) | nindent 6 }}
    {{- /* Leaves out the API's Service, or the journal would be scraped twice. */}}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: DoesNotExist}
  endpoints:
    - port: management
      path: /q/metrics
      interval: {{ $monitoring.serviceMonitor.interval }}
      relabelings:
        - action: replace
          targetLabel: installation
          replacement: {{ quote .Values.installation }}
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
{{- end }}
{{- if $monitoring.alerts.enabled }}
{{- $rules := list }}
{{- range (.Files.Get "files/alerts.yaml" | replace "$RELEASE" (include "sealift.series" .) | fromYaml).rules }}
{{- if not (has .alert $monitoring.alerts.without) }}{{ $rules = append $rules . }}{{ end }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "sealift.metadata" (dict "root" . "labels" $monitoring.labels) | nindent 2 }}
spec:
  groups:
    - name: sealift
      rules: {{- toYaml $rules | nindent 8 }}
{{- end }}
{{- if $monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sealift.metadata" (dict "root" . "suffix" "dashboard" "labels" $monitoring.dashboard.labels) | nindent 2 }}
data:
  sealift.json: | {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
