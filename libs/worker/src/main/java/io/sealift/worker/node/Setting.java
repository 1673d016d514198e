package io.sealift.worker.node;

/** Every setting there is. The page docs/configuration.md is written from this list. */
enum Setting {
  INSTALLATION(
      Section.GENERAL,
      "installation",
      "",
      "all",
      "Required: up to 16 small letters and digits. It marks tables and files, so two installations"
          + " that share a database or a store must differ in it. The command line makes one up for"
          + " each home"),
  SCHEMA(
      Section.GENERAL,
      "schema",
      "sealift",
      "importer, publisher",
      "Sealift's own schema in each target database"),
  LEASE(
      Section.GENERAL,
      "lease-seconds",
      "20",
      "all",
      "How long a silent worker keeps its task. Workers renew every two seconds, or three times in"
          + " a shorter lease. 10 on the command line"),
  DRAIN(
      Section.GENERAL,
      "drain-seconds",
      "20",
      "all",
      "How long work may go on after SIGTERM. 1 on the command line"),

  CONNECTION_URL(
      Section.CONNECTIONS,
      "connections.<name>.url",
      "",
      "extractor for a source; importer and publisher for a target",
      "The JDBC URL"),
  CONNECTION_USERNAME(
      Section.CONNECTIONS, "connections.<name>.username", "", "the same", "The login"),
  CONNECTION_PASSWORD(
      Section.CONNECTIONS, "connections.<name>.password", "", "the same", "Its password"),
  CONNECTION_MAX_RUNS(
      Section.CONNECTIONS,
      "connections.<name>.max-runs",
      "",
      "journal",
      "Replaces `MAX_RUNS_PER_CONNECTION` for this target connection"),

  KAFKA_BOOTSTRAP_SERVERS(
      Section.KAFKA,
      "kafka.bootstrap-servers",
      "",
      "all",
      "Required: the brokers, as `host:port,host:port`"),
  KAFKA_TOPIC_PREFIX(
      Section.KAFKA,
      "kafka.topic-prefix",
      "sealift",
      "all",
      "The start of every topic's name, and the journal's consumer group. Installations that share"
          + " a cluster must differ in it"),
  KAFKA_PARTITIONS(
      Section.KAFKA,
      "kafka.partitions",
      "12",
      "all",
      "Partitions of the journal. Fixed when its topics are created"),
  KAFKA_CREATE_TOPICS(
      Section.KAFKA,
      "kafka.create-topics",
      "true",
      "all",
      "With `false`, a missing topic stops the service instead of being created"),
  KAFKA_REPLICATION_FACTOR(
      Section.KAFKA,
      "kafka.replication-factor",
      "",
      "all",
      "Of the topics that Sealift creates. Unset, the broker's default applies"),
  KAFKA_SECURITY_PROTOCOL(
      Section.KAFKA,
      "kafka.security-protocol",
      "",
      "all",
      "`PLAINTEXT`, `SSL`, `SASL_PLAINTEXT` or `SASL_SSL`. Unset, it is `SASL_SSL` with a user"
          + " name, else `SSL` with a certificate, else `PLAINTEXT`"),
  KAFKA_SASL_MECHANISM(
      Section.KAFKA,
      "kafka.sasl-mechanism",
      "SCRAM-SHA-512",
      "all",
      "`SCRAM-SHA-512`, `SCRAM-SHA-256` or `PLAIN`"),
  KAFKA_USERNAME(Section.KAFKA, "kafka.username", "", "all", "The SASL user"),
  KAFKA_PASSWORD(Section.KAFKA, "kafka.password", "", "all", "Its password"),
  KAFKA_CA_CERTIFICATE(
      Section.KAFKA,
      "kafka.ca-certificate",
      "",
      "all",
      "The path of a PEM file with the authorities to trust. Unset, the JVM's are trusted"),
  KAFKA_CLIENT_CERTIFICATE(
      Section.KAFKA,
      "kafka.client-certificate",
      "",
      "all",
      "The path of a PEM file with this service's certificate chain, for mutual TLS"),
  KAFKA_CLIENT_KEY(
      Section.KAFKA,
      "kafka.client-key",
      "",
      "all",
      "The path of a PEM file with its key, in unencrypted PKCS #8"),

  STORE_DIRECTORY(
      Section.STORE,
      "store.directory",
      "",
      "all",
      "A directory that all services share, on a file system with hard links"),
  STORE_S3_BUCKET(
      Section.STORE,
      "store.s3.bucket",
      "",
      "all",
      "A bucket, in place of the directory. Credentials come from the AWS SDK's default chain"),
  STORE_S3_PREFIX(
      Section.STORE, "store.s3.prefix", "", "all", "A folder in the bucket, such as `teams/data`"),
  STORE_S3_ENDPOINT(
      Section.STORE, "store.s3.endpoint", "", "all", "The URL of a server other than Amazon's"),
  STORE_S3_REGION(
      Section.STORE,
      "store.s3.region",
      "",
      "all",
      "Unset, the AWS SDK looks for it: in `AWS_REGION`, the profile, then the instance's"
          + " metadata"),
  STORE_S3_PATH_STYLE(
      Section.STORE,
      "store.s3.path-style",
      "false",
      "all",
      "With `true`, the bucket is named in the URL's path and not in its host. Most other servers"
          + " need that"),

  MANIFESTS(Section.JOURNAL, "manifests", "", "journal", "Required: the directory of manifests"),
  STATE_DIRECTORY(
      Section.JOURNAL,
      "journal.state-directory",
      "",
      "journal",
      "Required: a directory for this replica's copy of the journal. Losing it loses nothing"),
  REPLICA(
      Section.JOURNAL,
      "journal.replica",
      "",
      "journal",
      "A stable name for this replica, which spares its restarts a rebalance"),
  STANDBY_REPLICAS(
      Section.JOURNAL,
      "journal.standby-replicas",
      "1",
      "journal",
      "How many other replicas keep a warm copy of each partition. May be 0"),
  MAX_RUNS(
      Section.JOURNAL,
      "max-runs-per-connection",
      "8",
      "journal",
      "Runs at once on one target connection. The others queue"),
  PATIENCE(
      Section.JOURNAL,
      "patience-seconds",
      "900",
      "journal",
      "How long a run waits out a server that is down, busy or behind before that uses its tries."
          + " 180 on the command line"),
  RETENTION(
      Section.JOURNAL,
      "retention-days",
      "30",
      "journal",
      "How long the journal remembers a finished run. Receipts stay for ever"),
  API_PORT(
      Section.JOURNAL,
      "api.port",
      "8080",
      "journal",
      "The port of the API and the console. 0 picks a free one"),
  API_HOST(
      Section.JOURNAL,
      "api.host",
      "",
      "journal",
      "The address to listen on. Without tokens it is 127.0.0.1, and must be a loopback address;"
          + " with tokens it is 0.0.0.0"),
  API_OPERATOR_TOKENS(
      Section.JOURNAL,
      "api.operator-tokens",
      "",
      "journal",
      "Who may look and act, as `name:token,name:token`. A token has at least 16 characters"),
  API_VIEWER_TOKENS(
      Section.JOURNAL, "api.viewer-tokens", "", "journal", "Who may only look, in the same form"),

  THREADS_EXTRACT(
      Section.WORKERS,
      "threads.extract",
      "2",
      "extractor",
      "Extractions at once in one replica. Each holds one chunk in memory"),
  THREADS_SEAL(
      Section.WORKERS,
      "threads.seal",
      "2",
      "sealer",
      "Chunks sealed at once in one replica, each in memory"),
  THREADS_IMPORT(
      Section.WORKERS,
      "threads.import",
      "2",
      "importer",
      "Chunks imported at once in one replica, each in memory"),
  THREADS_PUBLISH(
      Section.WORKERS, "threads.publish", "2", "publisher", "Publications at once in one replica"),
  THREADS_INSPECT(
      Section.WORKERS,
      "threads.inspect",
      "4",
      "publisher",
      "Targets inspected at once in one replica"),
  THREADS_CONTROL(
      Section.WORKERS,
      "threads.control",
      "4",
      "publisher",
      "Settlements, cleanups and other light tasks at once in one replica"),
  SWEEP(Section.WORKERS, "sweep-seconds", "600", "publisher", "Between sweeps for late files"),

  MANAGEMENT_PORT(
      Section.MONITORING,
      "management.port",
      "",
      "all",
      "The port of `/q/health/live`, `/q/health/ready` and `/q/metrics`, which take no token."
          + " Unset, none is opened; 0 picks a free one"),
  MANAGEMENT_HOST(
      Section.MONITORING,
      "management.host",
      "127.0.0.1",
      "all",
      "The address on which that port listens"),
  LOG_FORMAT(Section.MONITORING, "log.format", "json", "all", "`json` or `text`"),

  HOME(
      Section.COMMAND_LINE, "home", "", "command line", "Its state directory. Unset, `~/.sealift`"),
  URL(Section.COMMAND_LINE, "url", "", "command line", "The API on which it acts"),
  TOKEN(Section.COMMAND_LINE, "token", "", "command line", "Its token for that API"),
  JAVA_OPTIONS(
      Section.COMMAND_LINE,
      "java-options",
      "",
      "launcher",
      "Options for the JVM. It has no `_FILE` form");

  enum Section {
    GENERAL,
    CONNECTIONS,
    KAFKA,
    STORE,
    JOURNAL,
    WORKERS,
    MONITORING,
    COMMAND_LINE
  }

  /** Stands for a connection's name in a key. */
  static final String NAME = "<name>";

  final Section section;

  /** The Quarkus property, after {@code sealift.}. */
  final String key;

  /** Empty when there is none. */
  final String byDefault;

  final String readBy;
  final String meaning;

  Setting(Section section, String key, String byDefault, String readBy, String meaning) {
    this.section = section;
    this.key = key;
    this.byDefault = byDefault;
    this.readBy = readBy;
    this.meaning = meaning;
  }

  /** Whether the value is the path of a file already, so that {@code _FILE} adds nothing. */
  boolean namesFile() {
    return this == KAFKA_CA_CERTIFICATE
        || this == KAFKA_CLIENT_CERTIFICATE
        || this == KAFKA_CLIENT_KEY;
  }

  /** The environment variable, with {@code <NAME>} in place of a connection's name. */
  String variable() {
    return Settings.variable(key).replace("__NAME__", "_<NAME>_");
  }
}
