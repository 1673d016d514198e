package io.sealift.journal.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.manifest.Windows;
import io.sealift.core.run.RunRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a requester adds to a manifest. Every field may be left out. */
public record Trigger(
    @Nullable String key, @Nullable String from, @Nullable String to, boolean takeOver) {
  private static final ObjectReader READER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build()
          .readerFor(Trigger.class);

  public RunRequest request(Manifest manifest, Duration patience) {
    return new RunRequest(
        manifest,
        RunRequest.keyOrRandom(key),
        Windows.resolve(manifest, from, to, Instant.now()),
        takeOver,
        patience);
  }

  static Trigger parse(byte[] json) {
    if (json.length == 0) {
      return new Trigger(null, null, null, false);
    }
    try {
      return Optional.<Trigger>ofNullable(READER.readValue(json)).orElseThrow(IOException::new);
    } catch (IOException e) {
      throw new SealiftException(
          ErrorCode.REQUEST_INVALID,
          "The body must be one JSON object with no fields but key, from, to and take_over.");
    }
  }
}
