package io.sealift.bench.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The shapes of table that are measured, each with a key and the columns named here. */
public enum Workload {
  NARROW(600_000, 5),
  WIDE(30_000, 100),
  TEXT(150_000, 5),
  DECIMALS(150_000, 10),
  /** Nine values in ten are NULL. */
  SPARSE(150_000, 41);

  private final int rows;
  private final int columns;

  Workload(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** So many that a trial takes a few seconds on two cores. */
  public int rows() {
    return rows;
  }

  List<Column> columns() {
    List<Kind> cycle =
        switch (this) {
          case NARROW -> List.of(Kind.TIMESTAMP, Kind.ASCII, Kind.DECIMAL, Kind.FLOAT);
          case WIDE ->
              List.of(
                  Kind.INT,
                  Kind.BIGINT,
                  Kind.FLOAT,
                  Kind.DECIMAL,
                  Kind.DATE,
                  Kind.TIMESTAMP,
                  Kind.ASCII);
          case TEXT -> List.of(Kind.UNICODE);
          case DECIMALS -> List.of(Kind.DECIMAL, Kind.LONG_DECIMAL);
          case SPARSE -> List.of(Kind.INT, Kind.FLOAT, Kind.TIMESTAMP, Kind.ASCII);
        };
    List<Column> all = new ArrayList<>(List.of(new Column(0, Kind.BIGINT, false)));
    for (int position = 1; position < columns; position++) {
      all.add(new Column(position, cycle.get((position - 1) % cycle.size()), this == SPARSE));
    }
    return all;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
