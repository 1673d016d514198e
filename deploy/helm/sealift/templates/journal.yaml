{{- $journal := dict "root" . "service" "journal" }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "sealift.metadata" $journal | nindent 2 }}
  {{- /* An upgrade is checked against these. */}}
  annotations:
    sealift.io/installation: {{ quote .Values.installation }}
    sealift.io/topic-prefix: {{ quote .Values.kafka.topicPrefix }}
    sealift.io/partitions: {{ int .Values.kafka.partitions | quote }}
spec:
  serviceName: {{ include "sealift.name" . }}-pods
  replicas: {{ int .Values.journal.replicas }}
  {{- /* No replica may wait for another to be ready, since they join one group. */}}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "sealift.selector" $journal | nindent 6 }}
  template: {{- include "sealift.pod" $journal | nindent 4 }}
  {{- with .Values.journal.persistence }}
  {{- if .enabled }}
  {{- /* The volume is only a copy, and one that outlived its topic would be a wrong one. */}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote .size }}}
  {{- end }}
  {{- end }}
