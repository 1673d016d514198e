package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.types.SqlError;
import java.util.HashSet;
import java.util.Set;

/** A session's SET options. A dynamic batch works on a copy, so its changes end with it. */
final class Settings {
  /** Options whose listed values are how the stand-in behaves anyway. */
  private static final Set<String> FIXED =
      Set.of(
          "ANSI_NULLS ON",
          "ANSI_NULL_DFLT_ON ON",
          "ANSI_WARNINGS ON",
          "ARITHABORT ON",
          "ARITHABORT OFF",
          "CONCAT_NULL_YIELDS_NULL ON",
          "QUOTED_IDENTIFIER ON",
          "NUMERIC_ROUNDABORT OFF",
          "CURSOR_CLOSE_ON_COMMIT ON",
          "CURSOR_CLOSE_ON_COMMIT OFF",
          "DATEFORMAT MDY",
          "DATEFORMAT YMD",
          "LANGUAGE US_ENGLISH");

  /** Options that are accepted and have no effect. */
  private static final Set<String> IGNORED = Set.of("DEADLOCK_PRIORITY", "TEXTSIZE");

  private static final Set<String> SWITCHES =
      Set.of("NOCOUNT", "XACT_ABORT", "FMTONLY", "IMPLICIT_TRANSACTIONS", "ANSI_PADDING");

  private final Set<String> switchedOn = new HashSet<>(Set.of("ANSI_PADDING"));
  private String isolation = "READ COMMITTED";
  private int lockTimeout = -1;
  private int rowLimit;
  private int identityInsertTable;

  Settings copy() {
    Settings copy = new Settings();
    copy.switchedOn.clear();
    copy.switchedOn.addAll(switchedOn);
    copy.isolation = isolation;
    copy.lockTimeout = lockTimeout;
    copy.rowLimit = rowLimit;
    copy.identityInsertTable = identityInsertTable;
    return copy;
  }

  void set(String option, String value) {
    if (SWITCHES.contains(option) && value.equals("ON")) {
      switchedOn.add(option);
    } else if (SWITCHES.contains(option) && value.equals("OFF")) {
      switchedOn.remove(option);
    } else if (option.equals("ISOLATION LEVEL") && !value.equals("READ UNCOMMITTED")) {
      isolation = value;
    } else if (option.equals("LOCK_TIMEOUT")) {
      lockTimeout = integer(value);
    } else if (option.equals("ROWCOUNT")) {
      rowLimit = integer(value);
    } else if (!FIXED.contains(option + " " + value) && !IGNORED.contains(option)) {
      throw SqlError.unsupported("SET " + option + " " + value);
    }
  }

  boolean noCount() {
    return switchedOn.contains("NOCOUNT");
  }

  boolean abortsOnError() {
    return switchedOn.contains("XACT_ABORT");
  }

  boolean formatOnly() {
    return switchedOn.contains("FMTONLY");
  }

  boolean implicitTransactions() {
    return switchedOn.contains("IMPLICIT_TRANSACTIONS");
  }

  boolean ansiPadding() {
    return switchedOn.contains("ANSI_PADDING");
  }

  boolean snapshot() {
    return isolation.equals("SNAPSHOT");
  }

  boolean holdsReadLocks() {
    return isolation.equals("SERIALIZABLE") || isolation.equals("REPEATABLE READ");
  }

  int lockTimeout() {
    return lockTimeout;
  }

  /** 0 for no limit. */
  int rowLimit() {
    return rowLimit;
  }

  /** The id of the one table for which IDENTITY_INSERT is on, or 0. */
  int identityInsertTable() {
    return identityInsertTable;
  }

  void identityInsertTable(int id) {
    identityInsertTable = id;
  }

  private static int integer(String value) {
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException notAnInteger) {
      throw new SqlError(1080, "The value " + value + " is not an integer in range.");
    }
  }
}
