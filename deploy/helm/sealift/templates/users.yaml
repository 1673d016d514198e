{{- if .Values.strimzi.users }}
{{- $offers := splitList " " "inspect extract seal import publish control" }}
{{- $reads := dict
  "journal" (list "commands" "replies" "status" "triggers" "changelog")
  "extractor" (list "replies" "extract")
  "sealer" (list "replies" "seal")
  "importer" (list "replies" "import")
  "publisher" (list "replies" "inspect" "publish" "control") }}
{{- range $service := include "sealift.services" . | splitList " " }}
{{- $journal := eq $service "journal" }}
{{- $writes := ternary (concat $offers (list "commands" "replies" "status" "events" "changelog")) (list "commands") $journal }}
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
      {{- range $topic := include "sealift.topics" $ | splitList " " }}
      - resource: {type: topic, patternType: literal, name: {{ include "sealift.topic" (dict "root" $ "topic" $topic) | quote }}}
        operations: [Describe, DescribeConfigs{{ if has $topic (get $reads $service) }}, Read{{ end }}{{ if has $topic $writes }}, Write{{ end }}]
      {{- end }}
      {{- if $journal }}
      - resource: {type: group, patternType: literal, name: {{ quote $.Values.kafka.topicPrefix }}}
        operations: [Read]
      - resource: {type: transactionalId, patternType: prefix, name: {{ print $.Values.kafka.topicPrefix "-" | quote }}}
        operations: [Write]
      {{- end }}
{{- end }}
{{- end }}
