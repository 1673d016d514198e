package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A ClickHouse type, and values of it that SQL Server can hold. */
record Column(String type, Arbitrary<Value> values) {
  /**
   * A value in hex, as ClickHouse's binary formats have it, and the text that {@link Cells} gives.
   */
  record Value(String binary, String text) {}

  private static final BigInteger LARGEST = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
  private static final HexFormat HEX = HexFormat.of();

  static List<Column> ofEveryType() {
    List<Column> plain = new ArrayList<>();
    plain.add(whole("Bool", 1, 0, 1, Object::toString));
    for (int bits = 8; bits <= 256; bits *= 2) {
      BigInteger half = BigInteger.TWO.pow(bits - 1);
      plain.add(
          whole(
              "Int" + bits,
              bits / 8,
              half.negate().max(LARGEST.negate()),
              half.subtract(BigInteger.ONE).min(LARGEST),
              Object::toString));
      plain.add(
          whole(
              "UInt" + bits,
              bits / 8,
              BigInteger.ZERO,
              half.shiftLeft(1).subtract(BigInteger.ONE).min(LARGEST),
              Object::toString));
    }
    plain.addAll(
        List.of(decimal(9, 2, 4), decimal(18, 18, 8), decimal(38, 10, 16), decimal(76, 4, 32)));
    plain.add(
        floating(
            "BFloat16", 2, bits -> Float.intBitsToFloat((int) (bits << 16)), Float.MIN_NORMAL));
    plain.add(
        floating("Float32", 4, bits -> Float.intBitsToFloat(bits.intValue()), Float.MIN_NORMAL));
    plain.add(floating("Float64", 8, Double::longBitsToDouble, Double.MIN_NORMAL));
    plain.add(
        new Column(
            "String",
            text(30)
                .map(
                    text ->
                        new Value(
                            little(BigInteger.valueOf(text.getBytes(UTF_8).length), 1) + hex(text),
                            text))));
    plain.add(
        new Column(
            "FixedString(12)",
            text(3)
                .map(text -> text + "\0".repeat(12 - text.getBytes(UTF_8).length))
                .map(text -> new Value(hex(text), text))));
    plain.add(
        whole(
            "Enum16('ä' = -1, '' = 0, 'b\\'' = 1)",
            2,
            -1,
            1,
            value -> List.of("ä", "", "b'").get(value.intValue() + 1)));
    plain.add(
        new Column(
            "UUID",
            Combinators.combine(Arbitraries.longs(), Arbitraries.longs())
                .as(
                    (high, low) ->
                        new Value(
                            little(BigInteger.valueOf(high), 8)
                                + little(BigInteger.valueOf(low), 8),
                            new UUID(high, low).toString()))));
    plain.add(
        whole(
            "IPv4",
            4,
            0,
            0xFFFF_FFFFL,
            value ->
                IntStream.of(24, 16, 8, 0)
                    .mapToObj(shift -> Long.toString(value.longValue() >> shift & 255))
                    .collect(Collectors.joining("."))));
    // Groups that are never zero, so that the address has one spelling.
    plain.add(
        new Column(
            "IPv6",
            Arbitraries.integers()
                .between(1, 0xFFFF)
                .list()
                .ofSize(8)
                .map(
                    groups ->
                        new Value(
                            groups.stream()
                                .map(group -> HEX.toHexDigits(group.shortValue()))
                                .collect(Collectors.joining()),
                            groups.stream()
                                .map(Integer::toHexString)
                                .collect(Collectors.joining(":"))))));
    plain.add(whole("Date", 2, 0, 0xFFFF, Column::date));
    plain.add(whole("Date32", 4, -25_567, 120_529, Column::date));
    plain.add(
        whole("DateTime('America/New_York')", 4, 0, 0xFFFF_FFFFL, value -> instant(value, 0)));
    plain.add(
        whole(
            "DateTime64(3, 'Asia/Kolkata')",
            8,
            -2_208_988_800_000L,
            10_413_791_999_999L,
            value -> instant(value, 3)));
    plain.add(
        whole(
            "DateTime64(7)",
            8,
            -22_089_888_000_000_000L,
            104_137_919_999_999_999L,
            value -> instant(value, 7)));
    plain.add(
        whole(
            "Time",
            4,
            0,
            86_399,
            value -> Cells.TIME.format(LocalTime.ofSecondOfDay(value.longValue()))));
    plain.add(
        whole(
            "Time64(6)",
            8,
            0,
            86_399_999_999L,
            value -> Cells.TIME.format(LocalTime.ofNanoOfDay(value.longValue() * 1000))));

    List<Column> all = new ArrayList<>(plain);
    plain.forEach(column -> all.add(column.nullable()));
    Column string =
        plain.stream().filter(column -> column.type.equals("String")).findFirst().orElseThrow();
    all.add(new Column("LowCardinality(String)", string.values));
    all.add(new Column("LowCardinality(Nullable(String))", string.nullable().values));
    all.add(new Column("SimpleAggregateFunction(max, String)", string.values));
    return all;
  }

  private Column nullable() {
    return new Column(
        "Nullable(" + type + ")",
        values
            .injectNull(0.3)
            .map(
                value ->
                    value == null
                        ? new Value("01", null)
                        : new Value("00" + value.binary, value.text)));
  }

  private static Column whole(
      String type, int bytes, long least, long most, Function<BigInteger, String> text) {
    return whole(type, bytes, BigInteger.valueOf(least), BigInteger.valueOf(most), text);
  }

  private static Column whole(
      String type,
      int bytes,
      BigInteger least,
      BigInteger most,
      Function<BigInteger, String> text) {
    Arbitrary<BigInteger> anywhere =
        Arbitraries.randomValue(
            random ->
                new BigInteger(300, random)
                    .mod(most.subtract(least).add(BigInteger.ONE))
                    .add(least));
    return new Column(
        type,
        Arbitraries.oneOf(
                anywhere,
                Arbitraries.bigIntegers().between(least, most),
                Arbitraries.of(least, most))
            .map(value -> new Value(little(value, bytes), text.apply(value))));
  }

  private static Column decimal(int digits, int scale, int bytes) {
    BigInteger most = BigInteger.TEN.pow(digits).subtract(BigInteger.ONE).min(LARGEST);
    return whole(
        "Decimal(" + digits + ", " + scale + ")",
        bytes,
        most.negate(),
        most,
        value -> new BigDecimal(value, scale).toPlainString());
  }

  private static Column floating(
      String type, int bytes, Function<Long, Number> ofBits, double least) {
    long signBit = 1L << (8 * bytes - 1);
    return new Column(
        type,
        Arbitraries.oneOf(Arbitraries.randomValue(Random::nextLong), Arbitraries.of(0L, signBit))
            .filter(
                bits -> {
                  double size = Math.abs(ofBits.apply(bits).doubleValue());
                  return size == 0 || (size >= least && Double.isFinite(size));
                })
            .map(
                bits ->
                    new Value(
                        little(BigInteger.valueOf(bits), bytes), ofBits.apply(bits).toString())));
  }

  private static Arbitrary<String> text(int longest) {
    return Arbitraries.oneOf(
            Arbitraries.integers().between(0, 127),
            Arbitraries.integers().between(128, 0xD7FF),
            Arbitraries.integers().between(0xE000, Character.MAX_CODE_POINT))
        .map(Character::toString)
        .list()
        .ofMaxSize(longest)
        .map(characters -> String.join("", characters));
  }

  private static String hex(String text) {
    return HEX.formatHex(text.getBytes(UTF_8));
  }

  private static String little(BigInteger value, int bytes) {
    return IntStream.range(0, bytes)
        .mapToObj(i -> HEX.toHexDigits(value.shiftRight(8 * i).byteValue()))
        .collect(Collectors.joining());
  }

  private static String date(BigInteger days) {
    return LocalDate.ofEpochDay(days.longValue()).toString();
  }

  private static String instant(BigInteger value, int scale) {
    BigDecimal seconds = new BigDecimal(value, scale);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Cells.text(
        LocalDateTime.ofEpochSecond(
            whole.longValue(),
            seconds.subtract(whole).movePointRight(9).intValue(),
            ZoneOffset.UTC));
  }
}
