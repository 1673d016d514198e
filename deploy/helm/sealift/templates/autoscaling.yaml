{{- range $service := include "sealift.stages" . | splitList " " }}
{{- $own := get $.Values $service }}
{{- if $own.autoscaling.enabled }}
{{- $threads := dict (include "sealift.work" $service) $own.threads }}
{{- if eq $service "publisher" }}
{{- range list "inspect" "control" }}
{{- $_ := set $threads . (get $.Values.settings (print "THREADS_" (upper .)) | default 4) }}
{{- end }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "sealift.metadata" (dict "root" $ "service" $service) | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "sealift.name" $ }}-{{ $service }}
  minReplicaCount: {{ int $own.autoscaling.minReplicas }}
  maxReplicaCount: {{ int $own.autoscaling.maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ int $.Values.keda.scaleDownSeconds }}
  triggers:
    {{- range $work, $count := $threads }}
    - type: prometheus
      name: {{ $work }}
      metricType: AverageValue
      metadata:
        serverAddress: {{ quote $.Values.keda.prometheusUrl }}
        {{- /* Every journal replica reports the same work. */}}
        query: sum(max by (state) (sealift_work{ {{- include "sealift.series" $ }},stage="{{ $work }}"}))
        threshold: {{ int $count | quote }}
        {{- /* A journal that is away must not pass for one with no work. */}}
        ignoreNullValues: "false"
        {{- with $.Values.keda.authModes }}
        authModes: {{ quote . }}
        {{- end }}
      {{- with $.Values.keda.authentication }}
      authenticationRef: {name: {{ quote . }}}
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}
