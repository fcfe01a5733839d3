package io.github.cameltransform.pipe;

import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the secrets that are written in a pipe, before it is parsed, as a fault would quote their line. */
final class PipeSecrets {
    /** Each has a name, and then a value: a variable, a header, a query parameter and a member of a body. */
    private static final List<Pattern> NAMED = Stream.of(
                    "\\blet\\s+([\\w-]++)\\s*=\\s*('[^'\\n]*|\"[^\"\\n]*|[^\\s;]+)",
                    "['\"]([\\w-]++):\\s*(?:(?i:bearer|basic|token)\\s+)?+([^'\"\\n]+)",
                    "[?&]([\\w-]++)=([^\\s'\"&]+)",
                    "\"([\\w-]++)\\\\?\"\\s*:\\s*\\\\?\"([^\"\\\\\\n]+)")
            .map(Pattern::compile)
            .toList();

    private PipeSecrets() {}

    static void note(String pipe, Secrets secrets) {
        NAMED.stream()
                .flatMap(pattern -> pattern.matcher(pipe).results())
                .filter(found ->
                        SecretNames.isSecret(found.group(1)) && !found.group(2).matches("\\$.*|.*#\\{.*"))
                .forEach(found -> secrets.add(found.group(2).replaceFirst("^['\"]", "")));
    }
}
