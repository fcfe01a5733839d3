package io.github.cameltransform.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PairingTest {
    @Test
    void givesUpOnListsThatHaveNothingInCommon() {
        AtomicLong comparisons = new AtomicLong();

        List<Pairing> pairs = Pairing.of(
                Collections.nCopies(100_000, 1),
                Collections.nCopies(90_000, 2),
                (left, right) -> comparisons.incrementAndGet() < 0);

        assertThat(pairs).hasSize(100_000);
        assertThat(comparisons).hasValueLessThan(10_000);
    }
}
