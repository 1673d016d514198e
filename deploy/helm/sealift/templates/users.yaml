{{- if .Values.strimzi.users }}
{{- $prefix := .Values.kafka.topicPrefix }}
{{- range $service := include "sealift.services" . | splitList " " }}
{{- $journal := eq $service "journal" }}
{{- $onAll := concat (list "Describe" "DescribeConfigs") (ternary (list "Read" "Write") list $journal) }}
{{- $acls := list
  (list "topic" "prefix" (print $prefix ".") $onAll)
  (list "topic" "literal" (print $prefix "-journal-changelog") $onAll) }}
{{- if $journal }}
{{- $acls = append $acls (list "group" "literal" $prefix (list "Read")) }}
{{- $acls = append $acls (list "transactionalId" "prefix" (print $prefix "-") (list "Write")) }}
{{- else }}
{{- $acls = append $acls (list "topic" "literal" (print $prefix ".commands") (list "Write")) }}
{{- range concat (list "replies" (include "sealift.work" $service)) (ternary (list "inspect" "control") list (eq $service "publisher")) }}
{{- $acls = append $acls (list "topic" "literal" (print $prefix "." .) (list "Read")) }}
{{- end }}
{{- end }}
---
apiVersion: {{ $.Values.strimzi.apiVersion }}
kind: KafkaUser
metadata: {{- include "sealift.strimziMetadata" (dict "root" $ "service" $service "suffix" $service) | nindent 2 }}
spec:
  authentication:
    type: {{ ternary "tls" "scram-sha-512" (eq $.Values.kafka.securityProtocol "SSL") }}
  authorization:
    type: simple
    acls:
      {{- range $acls }}
      - resource: {type: {{ index . 0 }}, patternType: {{ index . 1 }}, name: {{ index . 2 | quote }}}
        operations: {{ index . 3 | toJson }}
      {{- end }}
{{- end }}
{{- end }}
