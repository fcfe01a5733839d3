package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.settings.Secrets;
import java.io.PrintStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Prints text without its secrets. Lines, stack traces and log entries all come through the one method. */
final class MaskingStream extends PrintStream {
    private final Secrets secrets;

    MaskingStream(PrintStream target, Secrets secrets) {
        super(target, true, UTF_8);
        this.secrets = secrets;
    }

    @Override
    public void print(@Nullable String text) {
        super.print(secrets.mask(String.valueOf(text)));
    }

    /** For picocli, which prints the exceptions that nothing has explained. */
    PrintWriter asWriter() {
        return new PrintWriter(this, true, UTF_8) {
            @Override
            public void write(String text, int offset, int length) {
                MaskingStream.this.print(text.substring(offset, offset + length));
            }
        };
    }
}
