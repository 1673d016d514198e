package io.sealift.payload;

import io.sealift.core.contract.SqlType;
import io.sealift.core.digest.RowDigester;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;

/** Floating-point numbers. The sign of a zero is kept. */
final class FloatConversion implements Conversion {
  private final Cells cells;
  private final WireVector vector;
  private final boolean toReal;

  FloatConversion(Cells cells) {
    this.cells = cells;
    vector = cells.vector();
    toReal = cells.type().kind() == SqlType.Kind.REAL;
  }

  @Override
  public void digest(int row, RowDigester digester) {
    digester.floating(floating(row));
  }

  double floating(int row) {
    long bits = vector.signed(row);
    double value =
        vector.width() == Float.BYTES
            ? Float.intBitsToFloat((int) bits)
            : Double.longBitsToDouble(bits);
    double size = Math.abs(value);
    if (!Double.isFinite(value) || (size != 0 && size < Double.MIN_NORMAL)) {
      throw invalid(row);
    }
    if (toReal) {
      if (size > Float.MAX_VALUE) {
        throw cells.outOfRange(row);
      }
      if ((double) (float) value != value) {
        throw cells.wouldRound(row);
      }
      if (size != 0 && size < Float.MIN_NORMAL) {
        throw invalid(row);
      }
    }
    return value;
  }

  private SealiftException invalid(int row) {
    return cells.refuse(
        row,
        ErrorCode.VALUE_INVALID,
        "is not a finite, normal number, and "
            + cells.type()
            + " holds no other. Replace such values with `expression`, for example by NULL where"
            + " isFinite is false, or leave their rows out with `where`.");
  }
}
