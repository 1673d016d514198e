package io.sealift.sqlserver.ledger;

import io.sealift.core.chunk.Attempt;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.TableName;
import io.sealift.sqlserver.session.Batch;
import io.sealift.sqlserver.session.Server;
import io.sealift.sqlserver.session.Session;
import io.sealift.sqlserver.session.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Sealift's own schema in the target's database.
 *
 * @param schema a plain ASCII name, because the bulk copy puts it in a non-Unicode literal
 */
public record Ledger(String schema) {
  public static final int FORMAT_VERSION = 1;

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w{0,127}");

  /** How much of the ledger a database has. */
  public enum State {
    INCOMPLETE,
    CURRENT,
    NEWER
  }

  public Ledger {
    if (!PLAIN_NAME.matcher(schema).matches()) {
      throw new SealiftException(
          ErrorCode.CONFIGURATION_INVALID,
          "The name of Sealift's own schema must be up to 128 ASCII letters, digits and"
              + " underscores, and must not start with a digit.");
    }
  }

  public TableName attemptTable(Attempt attempt) {
    return new TableName(
        schema, "a_" + attempt.installation() + "_" + attempt.run() + "_" + attempt.id());
  }

  public State state(Session session) throws SQLException {
    if (!has(session, "format")) {
      return State.INCOMPLETE;
    }
    int version =
        session.first("SELECT MAX(version) FROM " + format(), row -> row.getInt(1)).orElseThrow();
    if (version > FORMAT_VERSION) {
      return State.NEWER;
    }
    return version == FORMAT_VERSION && has(session, "attempts") && has(session, "receipts")
        ? State.CURRENT
        : State.INCOMPLETE;
  }

  /** Returns whether anything was missing. */
  public boolean install(Session session) throws SQLException {
    if (isCurrent(session)) {
      return false;
    }
    Failure busy =
        Failure.retryable(ErrorCode.TARGET_BUSY, "Another session is installing " + schema + ".");
    session.execute(Batch.begin().lock("sealift install", Server.LOCK_TIMEOUT, busy));
    Batch batch = Batch.resume();
    if (!isCurrent(session)) {
      installStatements().forEach(batch::add);
    }
    session.execute(batch.commit());
    return true;
  }

  /** Each statement does nothing when its object is there. */
  public List<String> installStatements() {
    return List.of(
        Sql.createSchemaIfMissing(schema),
        createIfMissing(
            "attempts",
            """
              attempt varchar(32) NOT NULL PRIMARY KEY,
              installation varchar(16) NOT NULL,
              run varchar(64) NOT NULL,
              table_name nvarchar(128) NULL,
              table_object_id int NULL,
              recorded_at datetime2(3) NOT NULL,
              retired_at datetime2(3) NULL
            """),
        // The target's name has the database's collation, and so compares as table names do.
        createIfMissing(
            "receipts",
            """
              target_schema nvarchar(128) NOT NULL,
              target_table nvarchar(128) NOT NULL,
              sequence_number bigint NOT NULL,
              transfer_name nvarchar(128) NOT NULL,
              request_key nvarchar(400) NOT NULL,
              mode varchar(16) NOT NULL,
              window_from varchar(40) NULL,
              window_to varchar(40) NULL,
              window_column nvarchar(128) NULL,
              column_from varchar(40) NULL,
              column_to varchar(40) NULL,
              row_count bigint NOT NULL,
              published_at datetime2(3) NOT NULL,
              digest varchar(64) NOT NULL,
              digest_algorithm varchar(32) NOT NULL,
              column_list nvarchar(max) NOT NULL,
              metadata_digest varchar(64) NOT NULL,
              installation varchar(16) NOT NULL,
              run varchar(64) NOT NULL,
              attempt varchar(32) NOT NULL UNIQUE,
              target_object_id int NOT NULL,
              key_hash varchar(64) NOT NULL,
              PRIMARY KEY (target_schema, target_table, sequence_number),
              UNIQUE (target_schema, target_table, key_hash)
            """),
        createIfMissing("format", "  version int NOT NULL PRIMARY KEY\n"),
        "IF NOT EXISTS (SELECT 1 FROM %s) INSERT INTO %s (version) VALUES (%s)"
            .formatted(format(), format(), FORMAT_VERSION));
  }

  public Failure newerFormat() {
    return Failure.of(
        ErrorCode.FORMAT_UNSUPPORTED,
        "A newer Sealift wrote the schema "
            + schema
            + "; this one knows format version "
            + FORMAT_VERSION
            + ". Upgrade Sealift.");
  }

  String attempts() {
    return Sql.name(new TableName(schema, "attempts"));
  }

  String receipts() {
    return Sql.name(new TableName(schema, "receipts"));
  }

  String format() {
    return Sql.name(new TableName(schema, "format"));
  }

  private boolean isCurrent(Session session) throws SQLException {
    return switch (state(session)) {
      case INCOMPLETE -> false;
      case CURRENT -> true;
      case NEWER -> throw new SealiftException(newerFormat());
    };
  }

  private boolean has(Session session, String table) throws SQLException {
    return session.any(
        "SELECT 1 WHERE " + Sql.objectId(new TableName(schema, table)) + " IS NOT NULL");
  }

  private String createIfMissing(String name, String columns) {
    TableName table = new TableName(schema, name);
    return "IF %s IS NULL CREATE TABLE %s (\n%s)"
        .formatted(Sql.objectId(table), Sql.name(table), columns);
  }
}
