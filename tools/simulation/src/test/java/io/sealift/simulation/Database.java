package io.sealift.simulation;

import io.sealift.core.chunk.Attempt;
import io.sealift.core.digest.Digest;
import io.sealift.core.receipt.Receipt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What SQL Server has committed, and who holds its locks. Every connection leads here. */
final class Database {
  static final Attempt FOREIGN_ATTEMPT = new Attempt("theirs", "f".repeat(32), "e".repeat(32));
  static final List<Long> FIRST_ROWS = List.of(SourceRows.row(0, 0, 1), SourceRows.row(0, 1, 1));

  /** {@code altered} is for the invariants alone: someone other than Sealift changed the rows. */
  record Table(List<Long> rows, Digest digest, boolean altered) {
    static Table of(List<Long> rows, boolean altered) {
      return new Table(rows, SourceRows.digest(rows), altered);
    }
  }

  final Map<Attempt, Table> tables = new LinkedHashMap<>();
  final Set<String> retired = new HashSet<>();
  final List<Receipt> receipts = new ArrayList<>();
  final Map<String, Receipt> receiptOfAttempt = new HashMap<>();
  final Map<Object, Session> locks = new HashMap<>();
  final Outage outage;

  /** Sorted, and replaced as a whole by a commit. */
  List<Long> target = FIRST_ROWS;

  /** A restart ends the sessions of all earlier lives. */
  int life;

  Database(World world) {
    outage = new Outage(world);
    tables.put(FOREIGN_ATTEMPT, Table.of(List.of(), false));
  }

  long sequence() {
    return receipts.isEmpty() ? 0 : receipts.get(receipts.size() - 1).sequence();
  }

  Optional<Receipt> receiptOfKey(String key) {
    for (Receipt receipt : receipts) {
      if (receipt.key().equals(key)) {
        return Optional.of(receipt);
      }
    }
    return Optional.empty();
  }

  void restart() {
    life++;
    locks.clear();
    outage.begin();
  }
}
