package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressionTest {
    private static final byte[] TEXT = "a line of text\n".repeat(40).getBytes(UTF_8);

    private static byte[] compress(Compression compression, byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = compression.compress(bytes)) {
            stream.write(plain);
        }
        return bytes.toByteArray();
    }

    private static byte[] undo(byte[] compressed, Compression... layers) throws IOException {
        return Compression.undo(List.of(layers), new ByteArrayInputStream(compressed))
                .readAllBytes();
    }

    @Test
    void layersAreUndoneFromTheLastToTheFirst() throws IOException {
        assertThat(undo(
                        compress(Compression.BZIP2, compress(Compression.GZIP, TEXT)),
                        Compression.GZIP,
                        Compression.BZIP2))
                .isEqualTo(TEXT);
    }

    @ParameterizedTest
    @EnumSource
    void dataThatIsCutAnywhereIsAnError(Compression compression) throws IOException {
        byte[] one = compress(compression, TEXT);
        byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        for (int length = 0; length < two.length; length++) {
            byte[] cut = Arrays.copyOf(two, length);
            if (length != one.length) {
                assertThatThrownBy(() -> undo(cut, compression), "%d bytes", length)
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining(compression.toString());
            }
        }
        if (compression != Compression.ZLIB) {
            assertThat(undo(two, compression)).hasSize(2 * TEXT.length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aChangedBitIsAnErrorOrMakesNoDifference(Compression compression) throws IOException {
        byte[] sound = compress(compression, TEXT);
        for (int bit = 0; bit < sound.length * Byte.SIZE; bit++) {
            byte[] damaged = sound.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            try {
                assertThat(undo(damaged, compression)).isEqualTo(TEXT);
            } catch (IOException refused) {
                assertThat(refused).hasMessageContaining(compression.toString());
            }
        }
    }
}
