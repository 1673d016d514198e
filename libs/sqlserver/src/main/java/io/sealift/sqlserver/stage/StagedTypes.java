package io.sealift.sqlserver.stage;

import io.sealift.core.contract.ColumnContract;
import io.sealift.core.contract.SqlType;
import io.sealift.core.contract.SqlType.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The types of an attempt table: the target's, except that a {@code (max)} type is bounded where
 * the chunk's values allow it, because the driver sends a bounded value many times faster.
 */
public final class StagedTypes {
  private static final int ROW_BYTES = 8060;
  private static final int COLUMN_BYTES = 8000;
  private static final int ROW_HEADER_BYTES = 24;

  /** The widest fixed type, a decimal, with its share of the row's bookkeeping. */
  private static final int FIXED_BYTES = 18;

  /** What a {@code (max)} column leaves in the row when its value is moved out. */
  private static final int POINTER_BYTES = 24;

  private static final int OFFSET_BYTES = 3;

  /** No code page, UTF-8 included, takes more for one UTF-16 unit. */
  private static final int BYTES_PER_UNIT = 3;

  private StagedTypes() {}

  /** Bounds the narrowest columns first, for as long as the widest possible row fits a page. */
  public static List<SqlType> of(List<ColumnContract> columns, List<Integer> longestValues) {
    List<SqlType> types = new ArrayList<>(columns.stream().map(ColumnContract::type).toList());
    long room = ROW_BYTES - ROW_HEADER_BYTES - types.stream().mapToLong(StagedTypes::bytes).sum();
    List<Integer> unbounded =
        IntStream.range(0, types.size())
            .filter(column -> types.get(column).length() == SqlType.MAX)
            .boxed()
            .sorted(Comparator.comparing(longestValues::get))
            .toList();
    for (int column : unbounded) {
      SqlType type = types.get(column);
      int longest = Math.max(1, Math.min(longestValues.get(column), COLUMN_BYTES + 1));
      SqlType bounded =
          new SqlType(
              type.kind(), type.kind() == Kind.VARCHAR ? BYTES_PER_UNIT * longest : longest, 0);
      long growth = bytes(bounded) - bytes(type);
      if (bytes(bounded) - OFFSET_BYTES <= COLUMN_BYTES && growth <= Math.max(room, 0)) {
        types.set(column, bounded);
        room -= growth;
      }
    }
    return types;
  }

  /** Whether {@code staged} is a type that {@link #of} can give for {@code target}. */
  static boolean standsFor(SqlType staged, SqlType target) {
    return target.length() == SqlType.MAX ? staged.kind() == target.kind() : staged.equals(target);
  }

  /** Whether the type's code page decides which characters it holds, and in how many bytes. */
  static boolean hasCodePage(SqlType type) {
    return type.kind() == Kind.CHAR || type.kind() == Kind.VARCHAR;
  }

  private static long bytes(SqlType type) {
    if (type.family() != SqlType.Family.TEXT && type.family() != SqlType.Family.BINARY) {
      return FIXED_BYTES;
    }
    if (type.length() == SqlType.MAX) {
      return OFFSET_BYTES + POINTER_BYTES;
    }
    boolean wide = type.kind() == Kind.NCHAR || type.kind() == Kind.NVARCHAR;
    return OFFSET_BYTES + (wide ? 2L : 1L) * type.length();
  }
}
