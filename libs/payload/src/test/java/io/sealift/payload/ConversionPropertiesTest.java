package io.sealift.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Compares the conversions with plain arithmetic on the JDK's own types. */
class ConversionPropertiesTest {
  @Property(seed = "1", tries = 3000)
  void aDecimalIsRescaledAsBigDecimalWouldDoIt(@ForAll Random random) {
    int digits = 1 + random.nextInt(76);
    int scale = random.nextInt(digits + 1);
    int precision = 1 + random.nextInt(38);
    int targetScale = random.nextInt(precision + 1);
    BigInteger unscaled =
        new BigInteger(random.nextInt(3 * digits + 1), random)
            .multiply(BigInteger.TEN.pow(random.nextInt(scale + 1)))
            .mod(BigInteger.TEN.pow(digits));
    BigDecimal value = new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale);

    String expected;
    if (value.stripTrailingZeros().scale() > targetScale) {
      expected = "VALUE_INEXACT";
    } else if (value.setScale(targetScale).precision() > precision) {
      expected = "VALUE_OUT_OF_RANGE";
    } else {
      expected = value.setScale(targetScale).toPlainString();
    }
    assertThat(
            Chunks.deliver(
                "DECIMAL " + digits + " " + scale,
                value.toPlainString(),
                "decimal(" + precision + "," + targetScale + ")"))
        .isEqualTo(expected);
  }

  @Property(seed = "2", tries = 2000)
  void anIntegerOfAnyWidthFitsBigintJustWhenItFitsALong(
      @ForAll Random random, @ForAll boolean signed, @ForAll @IntRange(max = 5) int power) {
    int bytes = 1 << power;
    BigInteger value = new BigInteger(random.nextInt(8 * bytes + (signed ? 0 : 1)), random);
    if (signed && random.nextBoolean()) {
      value = value.not();
    }

    assertThat(Chunks.deliver((signed ? "SIGNED " : "UNSIGNED ") + bytes, "" + value, "bigint"))
        .isEqualTo(value.bitLength() < Long.SIZE ? value.toString() : "VALUE_OUT_OF_RANGE");
  }

  @Property(seed = "3", tries = 1000)
  void anInstantKeepsItsUtcDayAndTime(
      @ForAll long units, @ForAll @IntRange(max = 9) int scale, @ForAll @IntRange(max = 7) int to) {
    BigDecimal seconds = BigDecimal.valueOf(scale < 8 ? units % 9_000_000_000_000L : units, scale);
    BigInteger[] parts =
        seconds.movePointRight(9).toBigIntegerExact().divideAndRemainder(BigInteger.TEN.pow(9));
    LocalDateTime time =
        LocalDateTime.ofInstant(
            Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact()),
            ZoneOffset.UTC);
    LocalTime ofDay = time.toLocalTime();

    String expected = time.toLocalDate() + " " + ofDay;
    if (time.getYear() < 1 || time.getYear() > 9999) {
      expected = "VALUE_OUT_OF_RANGE";
    } else if (seconds.stripTrailingZeros().scale() > to) {
      expected = "VALUE_INEXACT";
    }
    assertThat(Chunks.deliver("TIMESTAMP 0 " + scale, time.toString(), "datetime2(" + to + ")"))
        .isEqualTo(expected);
  }

  @Property(seed = "4", tries = 2000)
  void bytesAreTextJustWhenTheyAreUtf8(@ForAll("pieces") List<String> pieces) {
    String hex = String.join("", pieces);
    String expected;
    try {
      expected =
          UTF_8.newDecoder().decode(ByteBuffer.wrap(HexFormat.of().parseHex(hex))).toString();
    } catch (CharacterCodingException malformed) {
      expected = "VALUE_INVALID";
    }

    assertThat(Chunks.deliver("STRING", "0x" + hex, "nvarchar(max)")).isEqualTo(expected);
    assertThat(Chunks.deliver("STRING", "0x" + hex, "varbinary(max)")).isEqualTo("0x" + hex);
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of("00", "61", "7f", "c3a9", "e282ac", "f09f9880", "efbbbf", "c3", "80")
        .list()
        .ofMaxSize(6);
  }
}
