package io.github.cameltransform.record;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Seeded JSON text with the awkward parts: escapes, repeated names, long numbers, and white space anywhere. */
final class RandomJson {
    static final List<String> NAMES = List.of("a", "b", "ab", "é", "a.b", "", "q\"", "a_rather_long_name");
    private static final List<String> WRITTEN_NAMES =
            List.of("a", "b", "ab", "é", "a.b", "", "q\\\"", "a_rather_long_name", "\\u0061", "\\u00e9");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-7",
            "19.90",
            "1e3",
            "-1.5E-3",
            "9007199254740993",
            "0.1000000000000000055511",
            "123456789012345678901234567890",
            "\"\"",
            "\"x\"",
            "\"line\\nbreak \\\\ \\\" \\/\"",
            "\"Zürich 🚀 日本\"",
            "\"\\ud83d\\ude80\"",
            "\"a longer text, with {braces} and [brackets]\"");

    private final Random random;

    RandomJson(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String value(int depth) {
        int kind = depth == 0 ? 2 : random.nextInt(5);
        return kind == 0 ? object(depth) : kind == 1 ? several("[", "]", () -> value(depth - 1)) : pick(SCALARS);
    }

    String object(int depth) {
        return several("{", "}", () -> "\"" + pick(WRITTEN_NAMES) + "\"" + space() + ":" + space() + value(depth - 1));
    }

    private String several(String open, String close, Supplier<String> item) {
        StringJoiner text = new StringJoiner(",", open, space() + close);
        for (int count = random.nextInt(6); count > 0; count--) {
            text.add(space() + item.get() + space());
        }
        return text.toString();
    }

    private String space() {
        return pick(List.of("", "", "", "", " ", "\n  ", "\t", "\r\n"));
    }
}
