package io.sealift.bench.workload;

import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A workload at one size, and the statements for its two tables.
 *
 * @param prefix of the source table's name, and the target's schema
 */
public record Dataset(Workload workload, long rows, String prefix) {
  public String name() {
    return workload + "_" + rows;
  }

  public String source() {
    return prefix + "_" + name();
  }

  public String target() {
    return prefix + "." + name();
  }

  public String createSource() {
    return "CREATE TABLE %s (%s) ENGINE = MergeTree ORDER BY f0"
        .formatted(source(), list(Column::sourceDefinition));
  }

  public String fillSource() {
    return "INSERT INTO %s SELECT %s FROM numbers(%s)"
        .formatted(source(), list(column -> column.value() + " AS " + column.name()), rows);
  }

  public String createTarget() {
    return "CREATE TABLE %s (%s)".formatted(target(), list(Column::targetDefinition));
  }

  /** The source in BCP's character format. */
  public String export() {
    return "SELECT %s FROM %s FORMAT TabSeparatedRaw".formatted(list(Column::text), source());
  }

  /** Sets nothing that has a default. */
  public String manifest(String connection) {
    return """
    source: {connection: source, table: %s}
    target: {connection: %s, table: %s}
    mode: full_refresh
    """
        .formatted(source(), connection, target());
  }

  private String list(Function<Column, String> part) {
    return workload.columns().stream().map(part).collect(Collectors.joining(", "));
  }
}
