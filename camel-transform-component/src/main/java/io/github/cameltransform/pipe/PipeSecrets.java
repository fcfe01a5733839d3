package io.github.cameltransform.pipe;

import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the secrets that are written in a pipe, before it is parsed, as a fault would quote their line. */
final class PipeSecrets {
    /** Each has a name, and then a value: a header, a query parameter and a member of a body. */
    private static final List<Pattern> NAMED = Stream.of(
                    "(?s)^([\\w-]++):\\s*(?:(?i:bearer|basic|token)\\s+)?+(.+)",
                    "[?&]([\\w-]++)=([^&]+)",
                    "\"([\\w-]++)\\\\?\"\\s*:\\s*\\\\?\"([^\"\\\\]+)")
            .map(Pattern::compile)
            .toList();

    private static final Pattern VARIABLE = Pattern.compile("#\\{\\s*\\$([^}\\s]*)\\s*}");

    private PipeSecrets() {}

    /** From the end, so that a variable's use as a secret is known when its let is reached. */
    static void note(List<String> tokens, Secrets secrets) {
        Set<String> usedAsSecret = new HashSet<>();
        Consumer<String> hide = value -> {
            VARIABLE.matcher(value).results().forEach(variable -> usedAsSecret.add(variable.group(1)));
            VARIABLE.splitAsStream(value).forEach(secrets::add);
        };
        for (int index = tokens.size() - 1; index >= 0; index--) {
            String text = tokens.get(index).replaceFirst("(?s)^(['\"])(.*)\\1$", "$2");
            String variable = index >= 2 && tokens.get(index - 1).equals("=") ? tokens.get(index - 2) : "";
            if (SecretNames.isSecret(variable) || usedAsSecret.contains(variable)) {
                hide.accept(text);
            }
            NAMED.stream()
                    .flatMap(pattern -> pattern.matcher(text).results())
                    .filter(found -> SecretNames.isSecret(found.group(1))
                            || found.group(1).equalsIgnoreCase("cookie"))
                    .forEach(found -> hide.accept(found.group(2)));
        }
        // With a quote that is not closed, the rest of the pipe falls apart into words.
        int stray = Math.max(tokens.lastIndexOf("'"), tokens.lastIndexOf("\""));
        if (stray >= 0 && tokens.stream().anyMatch(SecretNames::isSecret)) {
            tokens.subList(stray, tokens.size()).forEach(secrets::add);
        }
    }
}
