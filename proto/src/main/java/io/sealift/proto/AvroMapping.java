package io.sealift.proto;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * How a Java type looks in Avro. Records are records, sealed interfaces are unions, and a nullable
 * field defaults to null. The core's own values thus travel with no second set of classes.
 */
record AvroMapping(Schema schema, UnaryOperator<Object> toAvro, UnaryOperator<Object> fromAvro) {
  private static final String NAMESPACE = "io.sealift";

  private static final Map<Class<?>, AvroMapping> SCALARS =
      Map.of(
          boolean.class, plain(Schema.Type.BOOLEAN),
          Boolean.class, plain(Schema.Type.BOOLEAN),
          int.class, plain(Schema.Type.INT),
          Integer.class, plain(Schema.Type.INT),
          long.class, plain(Schema.Type.LONG),
          String.class, text(text -> text),
          // Avro's timestamps cannot hold both the years and the ticks of a window's bounds.
          Instant.class, text(Instant::parse),
          Duration.class, text(Duration::parse),
          ZoneId.class, text(ZoneId::of));

  static AvroMapping of(Class<?> type) {
    if (type.isRecord()) {
      return record(type);
    }
    if (type.isEnum()) {
      return enumeration(type);
    }
    // Newer JDKs seal some of the scalar classes too.
    if (type.isSealed() && type.isInterface()) {
      return union(type);
    }
    return requireNonNull(SCALARS.get(type), type.getName());
  }

  private static AvroMapping of(AnnotatedType type) {
    return type instanceof AnnotatedParameterizedType list
        ? list(of(list.getAnnotatedActualTypeArguments()[0]))
        : of((Class<?>) type.getType());
  }

  private static AvroMapping plain(Schema.Type type) {
    return new AvroMapping(Schema.create(type), value -> value, value -> value);
  }

  private static AvroMapping text(Function<String, Object> parse) {
    return new AvroMapping(
        Schema.create(Schema.Type.STRING),
        Object::toString,
        value -> parse.apply(value.toString()));
  }

  private static AvroMapping list(AvroMapping item) {
    return new AvroMapping(
        Schema.createArray(item.schema),
        value -> ((List<?>) value).stream().map(item.toAvro).toList(),
        value -> ((List<?>) value).stream().map(item.fromAvro).toList());
  }

  private static AvroMapping enumeration(Class<?> type) {
    Map<String, Object> constants = new LinkedHashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
    Schema schema = Schema.createEnum(name(type), null, NAMESPACE, List.copyOf(constants.keySet()));
    return new AvroMapping(
        schema,
        value -> new GenericData.EnumSymbol(schema, ((Enum<?>) value).name()),
        value -> requireNonNull(constants.get(value.toString())));
  }

  private static AvroMapping union(Class<?> type) {
    // Sorted, because reflection promises no order and the order decides the bytes.
    Map<String, AvroMapping> byName = new TreeMap<>();
    Map<Class<?>, AvroMapping> byClass = new HashMap<>();
    for (Class<?> member : type.getPermittedSubclasses()) {
      AvroMapping mapping = record(member);
      byName.put(name(member), mapping);
      byClass.put(member, mapping);
    }
    return new AvroMapping(
        Schema.createUnion(byName.values().stream().map(AvroMapping::schema).toList()),
        value -> requireNonNull(byClass.get(value.getClass())).toAvro.apply(value),
        value ->
            requireNonNull(byName.get(((GenericRecord) value).getSchema().getName()))
                .fromAvro
                .apply(value));
  }

  private static AvroMapping record(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    List<AvroMapping> parts =
        Stream.of(components).map(component -> of(component.getAnnotatedType())).toList();
    List<Schema.Field> fields =
        IntStream.range(0, components.length)
            .mapToObj(i -> field(components[i], parts.get(i).schema))
            .toList();
    Schema schema = Schema.createRecord(name(type), null, NAMESPACE, false, fields);
    Constructor<?> constructor =
        reflect(
            () ->
                type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new)));
    return new AvroMapping(
        schema,
        value -> {
          GenericRecord record = new GenericData.Record(schema);
          for (int i = 0; i < components.length; i++) {
            Method accessor = components[i].getAccessor();
            record.put(i, unlessNull(reflect(() -> accessor.invoke(value)), parts.get(i).toAvro));
          }
          return record;
        },
        value -> {
          @Nullable Object[] arguments = new Object[components.length];
          Arrays.setAll(
              arguments, i -> unlessNull(((GenericRecord) value).get(i), parts.get(i).fromAvro));
          return reflect(() -> constructor.newInstance(arguments));
        });
  }

  private static Schema.Field field(RecordComponent component, Schema schema) {
    if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
      return new Schema.Field(component.getName(), schema);
    }
    List<Schema> members = schema.isUnion() ? schema.getTypes() : List.of(schema);
    Schema optional =
        Schema.createUnion(
            Stream.concat(Stream.of(Schema.create(Schema.Type.NULL)), members.stream()).toList());
    return new Schema.Field(component.getName(), optional, null, JsonProperties.NULL_VALUE);
  }

  private static @Nullable Object unlessNull(
      @Nullable Object value, UnaryOperator<Object> convert) {
    return value == null ? null : convert.apply(value);
  }

  private static String name(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? type.getSimpleName() : name(outer) + "_" + type.getSimpleName();
  }

  private interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  private static <T> T reflect(Reflective<T> action) {
    try {
      return action.call();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
