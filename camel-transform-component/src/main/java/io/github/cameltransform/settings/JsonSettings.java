package io.github.cameltransform.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads another system's JSON into settings. A <code>${</code> in it is plain text, and so is a raw tab in a string. */
public final class JsonSettings {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(100).build())
            .build();

    private final SourceFile file;
    private final JsonParser parser;
    private final Parameters parameters;
    private final Faults faults;

    private JsonSettings(SourceFile file, JsonParser parser, Parameters parameters, Faults faults) {
        this.file = file;
        this.parser = parser;
        this.parameters = parameters;
        this.faults = faults;
    }

    /** Null, with a fault, if the file is not JSON. */
    public static @Nullable Setting parse(SourceFile file, Parameters parameters, Faults faults) {
        try (JsonParser parser = FACTORY.createParser(file.content().toCharArray())) {
            return new JsonSettings(file, parser, parameters, faults).document();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private @Nullable Setting document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                return refuse(0, "it is empty");
            }
            Setting root = value();
            return parser.nextToken() == null ? root : refuse(start(), "more text follows its end");
        } catch (JsonProcessingException wrong) {
            // What follows in the library's message is about its own settings.
            String reason = wrong.getOriginalMessage()
                    .replaceFirst("(?s)\\s*\\((start marker|not recognized|for \\w+ starting|\\d+, from).*", "");
            return refuse(
                    (int) requireNonNullElse(wrong.getLocation(), parser.currentLocation())
                            .getCharOffset(),
                    reason);
        }
    }

    private @Nullable Setting refuse(int offset, String reason) {
        faults.add(SourceText.at(file, Math.min(offset, file.content().length()))
                .fault("json", "this is not JSON: " + reason));
        return null;
    }

    private int start() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private Setting value() throws IOException {
        SourceText place = SourceText.at(file, start());
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Setting> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value());
            }
            return new Setting.Sequence(place, items);
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            return new Setting.Scalar(text(), parser.currentToken() != JsonToken.VALUE_STRING);
        }
        Map<String, Setting.Entry> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            SourceText key = text();
            parser.nextToken();
            if (entries.put(key.text(), new Setting.Entry(key, value())) != null) {
                faults.add(key.fault("repeated-key", key + " is given twice"));
            }
        }
        return new Setting.Mapping(place, entries);
    }

    private SourceText text() throws IOException {
        String written = file.content();
        int first = start() + (written.charAt(start()) == '"' ? 1 : 0);
        SourceText text = new SourceText(parser.getText(), file, position -> {
            int offset = first;
            for (int index = 0; index < position && offset < written.length(); index++) {
                offset += written.charAt(offset) != '\\' ? 1 : written.startsWith("u", offset + 1) ? 6 : 2;
            }
            return offset;
        });
        return text.text().contains(Placeholder.OPENING) ? parameters.verbatim(text) : text;
    }
}
