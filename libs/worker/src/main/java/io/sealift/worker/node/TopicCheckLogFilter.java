package io.sealift.worker.node;

import io.quarkus.logging.LoggingFilter;
import io.sealift.worker.kafka.TopicCheck;
import java.util.logging.Filter;
import java.util.logging.LogRecord;

/** Leaves one message of a failed first contact with Kafka, and not the client's many. */
@LoggingFilter(name = "topic-check")
public final class TopicCheckLogFilter implements Filter {
  @Override
  public boolean isLoggable(LogRecord record) {
    return !(String.valueOf(record.getLoggerName()).startsWith("org.apache.kafka.")
        && String.valueOf(record.getMessage()).contains(TopicCheck.CLIENT_ID));
  }
}
