package io.github.cameltransform.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeTextTest {
    @Test
    void anInstantIsWrittenAsJavaWritesIt() {
        Random random = new Random(1);
        long first = Instant.parse("0000-01-01T00:00:00Z").getEpochSecond();
        long last = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();
        LongStream.concat(LongStream.of(first - 1, first, -1, 0, last, last + 1), random.longs(2000, first, last))
                .forEach(second -> IntStream.of(
                                0, 1_000_000, random.nextInt(1000) * 1_000_000, random.nextInt(1_000_000_000))
                        .mapToObj(nanos -> Instant.ofEpochSecond(second, nanos))
                        .forEach(time -> assertThat(Values.text(time)).isEqualTo(time.toString())));
    }
}
