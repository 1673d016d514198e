package io.sealift.payload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ConversionTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/conversions.txt", delimiter = '|', nullValues = "null")
  void aValueArrivesExactlyOrIsRefused(String wire, String value, String target, String result) {
    assertThat(Chunks.deliver(wire, value, target)).isEqualTo(result);
  }
}
