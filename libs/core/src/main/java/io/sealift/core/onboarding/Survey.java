package io.sealift.core.onboarding;

import io.sealift.core.contract.SourceSchema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a source says of the tables of one database.
 *
 * @param defaultDatabase the connection's, in which a table with no qualifier is looked for
 * @param skipped the tables that cannot be delivered as they are
 */
public record Survey(
    String database, String defaultDatabase, List<Candidate> candidates, List<Skipped> skipped) {

  /**
   * A table that can be delivered.
   *
   * @param schema its columns, once the expressions and the exclusions apply
   * @param expressions by column, for those of a type that SQL Server lacks
   * @param excluded the columns that no expression can deliver
   * @param window one that suits the table's partitions and that admission accepts
   * @param notes what the author of its manifest should know
   */
  public record Candidate(
      SourceSchema schema,
      Map<String, String> expressions,
      List<String> excluded,
      @Nullable Suggestion window,
      List<String> notes) {
    public String name() {
      return schema.table().name();
    }
  }

  /** A window's column, and its step as a manifest writes it. */
  public record Suggestion(String column, String every) {}

  public record Skipped(String table, String reason) {}
}
