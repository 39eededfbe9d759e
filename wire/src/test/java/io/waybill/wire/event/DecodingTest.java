package io.waybill.wire.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import io.waybill.Body;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.BrokerCommandCodec;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.lang.management.ManagementFactory;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Property-based tests of commands and of corrupted events. A new command is covered without a
 * change here.
 */
class DecodingTest {
  @Provide
  Arbitrary<Class<?>> commands() {
    return Arbitraries.of(BrokerCommand.class.getPermittedSubclasses());
  }

  @Property(seed = "1", tries = 500)
  void everyCommandRoundTrips(@ForAll("commands") Class<?> type, @ForAll long seed) {
    var command = (BrokerCommand) generateValue(type, new Random(seed));

    assertThat(BrokerCommandCodec.decodeCommand(BrokerCommandCodec.encodeCommand(command)))
        .usingRecursiveComparison()
        .isEqualTo(command);
  }

  @Property(seed = "2", tries = 500)
  void truncatedCommandFailsToDecode(@ForAll("commands") Class<?> type, @ForAll long seed) {
    var random = new Random(seed);
    byte[] encoded = BrokerCommandCodec.encodeCommand((BrokerCommand) generateValue(type, random));

    assertThatThrownBy(() ->
            BrokerCommandCodec.decodeCommand(
                Arrays.copyOf(encoded, random.nextInt(encoded.length))))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  // An OutOfMemoryError caused by a corrupted length would terminate the server.
  @Property(seed = "3", tries = 3000)
  void corruptedEventIsDecodedOrRejectedInBoundedMemory(@ForAll long seed) {
    var random = new Random(seed);
    var headers =
        new Headers(4, 0, null, Map.of("text", "north", "bytes", new byte[3], "number", 5));
    var job =
        new JobMetadata(JobIdGenerator.nextId(), "print", "erp", JobMetadata.NEW, 1, 0, headers);
    LedgerEvent event = new Submitted(1, List.of("a"), job, Body.map(Map.of("key", "value")));
    byte[] frame =
        new Decoder(LedgerEventCodec.appendEvent(new Encoder(), event).toBytes()).readBytes();
    int index = random.nextInt(frame.length - 1);
    frame[index] = random.nextBoolean() ? Byte.MAX_VALUE : (byte) random.nextInt();
    frame[index + 1] = (byte) random.nextInt();

    long before = getAllocatedBytes();
    assertThat(catchThrowable(() -> LedgerEventCodec.readEvent(frame)) instanceof Error).isFalse();
    assertThat(getAllocatedBytes() - before).as("bytes allocated").isLessThan(16 << 20);
  }

  @Property(seed = "4", tries = 300)
  void valuesOfEveryTypeAreReadAsArtemisWritesThem(
      @ForAll long number,
      @ForAll double real,
      @ForAll char character,
      @ForAll String text,
      @ForAll byte[] bytes) {
    var values = new HashMap<String, Object>();
    for (Object value :
        List.of(
            number > 0,
            (byte) number,
            (short) number,
            (int) number,
            number,
            (float) real,
            real,
            character,
            text,
            bytes)) {
      values.put(text + value.getClass(), value);
    }
    values.put("nothing", null);

    assertThat(new Decoder(new Encoder().writeProperties(values).toBytes()).readProperties())
        .containsExactlyInAnyOrderEntriesOf(values);
  }

  private static long getAllocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }

  private static Object generateValue(Type type, Random random) {
    if (type instanceof ParameterizedType map && map.getRawType() == Map.class) {
      var entries = new HashMap<Object, Object>();
      for (int count = random.nextInt(4); count > 0; count--) {
        entries.put(
            generateValue(map.getActualTypeArguments()[0], random),
            generateValue(map.getActualTypeArguments()[1], random));
      }
      return entries;
    } else if (type instanceof ParameterizedType list) {
      return Stream.generate(() -> generateValue(list.getActualTypeArguments()[0], random))
          .limit(random.nextInt(4))
          .toList();
    } else if (type == String.class) {
      return List.of("", "a", "é\0", "😀 b").get(random.nextInt(4)) + random.nextInt(100);
    } else if (type == long.class || type == Long.class) {
      return random.nextLong();
    } else if (type == int.class) {
      return random.nextInt();
    } else if (type == boolean.class) {
      return random.nextBoolean();
    } else if (type == byte[].class) {
      return new byte[] {(byte) random.nextInt(), 0};
    } else if (type == UUID.class) {
      return new UUID(random.nextLong(), random.nextLong());
    }
    RecordComponent[] components = ((Class<?>) type).getRecordComponents();
    try {
      return ((Class<?>) type)
          .getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(
              Arrays.stream(components)
                  .map(component -> generateValue(component.getGenericType(), random))
                  .toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
