package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A line of the --errors file. */
final class FailureReport {
    private FailureReport() {}

    /** @param place where the record was read, as the report's first members */
    static void write(Map<String, ?> place, byte @Nullable [] raw, TransformException failure, Sink sink) {
        Map<String, @Nullable Object> report = new LinkedHashMap<>(place);
        report.put("step", failure.step());
        report.put("field", failure.field());
        report.put("code", failure.code().toString());
        report.put("reason", failure.reason());
        report.values().removeIf(Objects::isNull);
        byte[] bytes = raw != null ? raw : "null".getBytes(UTF_8);
        try {
            report.put("record", Json.parse(bytes, 0, bytes.length));
        } catch (JsonSyntaxException broken) {
            Object content = Values.textOrBytes(bytes);
            report.put(content instanceof String ? "text" : "base64", content);
        }
        sink.write(LineFormat.VALUE, LineFormat.VALUE.read(Struct.of(report), null));
    }
}
