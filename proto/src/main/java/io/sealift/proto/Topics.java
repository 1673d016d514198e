package io.sealift.proto;

import io.sealift.core.work.Stage;
import java.util.Locale;

/** The names of the Kafka topics. */
public final class Topics {
  /** Keyed by target connection, so that all its records share a partition. */
  public static final String COMMANDS = "sealift.commands";

  public static final String REPLIES = "sealift.replies";

  /** Compacted: the latest status of each run. */
  public static final String STATUS = "sealift.status";

  public static final String JOURNAL_APPLICATION = "sealift";
  public static final String JOURNAL_STORE = "journal";

  /** The journal itself. Kafka Streams derives this name. */
  public static final String JOURNAL = JOURNAL_APPLICATION + "-" + JOURNAL_STORE + "-changelog";

  private Topics() {}

  /** Keyed by task; a null value withdraws an offer. */
  public static String offers(Stage stage) {
    return "sealift." + stage.name().toLowerCase(Locale.ROOT);
  }
}
