package dev.handrail.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateTest {
    @Test
    void givesTheWilsonInterval() {
        List<Integer> hundred = IntStream.range(0, 100).boxed().toList();

        assertThat(Rate.among(hundred, i -> i < 80)).isEqualTo(new Rate(80, 100, 80, 71.1, 86.7));
        assertThat(Rate.among(hundred, i -> false)).isEqualTo(new Rate(0, 100, 0, 0, 3.7));
    }
}
