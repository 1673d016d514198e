# Mutual TLS to Kafka, a workload identity for the bucket, and manifests that are kept elsewhere.
installation: "2025"
image: {repository: images.example.com/sealift}
kafka: {bootstrapServers: "kafka.example.com:9093", securityProtocol: SSL, secret: kafka-worker, caSecret: kafka-ca}
store:
  s3: {bucket: sealift}
sources:
  analytics: {secret: clickhouse-analytics}
targets:
  warehouse: {secret: sqlserver-warehouse}
transfersConfigMap: our-transfers
pods:
  fsGroup: null
  serviceAccountAnnotations: {example.com/role: sealift}
journal:
  replicas: 1
  kafkaSecret: kafka-journal
  persistence: {enabled: false}
networkPolicy: {apiFrom: [], metricsFrom: []}
monitoring:
  scrapedElsewhere: true
  alerts: {enabled: true, without: [SealiftStageRetrying]}
