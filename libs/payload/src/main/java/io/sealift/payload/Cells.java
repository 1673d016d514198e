package io.sealift.payload;

import io.sealift.core.contract.ColumnContract;
import io.sealift.core.contract.SqlType;
import io.sealift.core.contract.WireType;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;

/** One column of one chunk: its values, what they must fit, and how to report one that does not. */
record Cells(ColumnContract column, WireVector vector, long firstRow) {
  WireType wire() {
    return column.wire();
  }

  SqlType type() {
    return column.type();
  }

  SealiftException outOfRange(int row) {
    return refuse(
        row,
        ErrorCode.VALUE_OUT_OF_RANGE,
        "is outside the range of "
            + type()
            + ". Give the target column a wider type, convert the value with `expression`, or leave"
            + " the row out with `where`.");
  }

  SealiftException wouldRound(int row) {
    return refuse(
        row,
        ErrorCode.VALUE_INEXACT,
        "would be rounded in "
            + type()
            + ". Give the target column a more precise type, or round the value yourself with"
            + " `expression`.");
  }

  SealiftException wouldPad(int row) {
    return refuse(
        row,
        ErrorCode.VALUE_INEXACT,
        "is shorter than "
            + type()
            + ", which would pad it. Give the target column a type of variable length, or pad the"
            + " value yourself with `expression`.");
  }

  SealiftException tooLong(int row) {
    return refuse(
        row,
        ErrorCode.VALUE_TOO_LONG,
        "is too long for "
            + type()
            + ". Give the target column a longer type, or shorten the value with `expression`.");
  }

  /** Rows are counted from 1, in the order in which the source sent them. */
  SealiftException refuse(int row, ErrorCode code, String faultAndRemedy) {
    return new SealiftException(
        Failure.inColumn(
            code,
            column.name(),
            "The value of column %s in row %s %s"
                .formatted(column.name(), firstRow + row + 1, faultAndRemedy)));
  }
}
