package io.github.cameltransform.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes an address of a text with values filled in. Camel reads a URI several times over, decoding it and resolving
 * <code>{{ }}</code>, and logs it. So an option with a value that would not survive that goes beside the URI.
 */
final class UriTemplate {
    /** Stands for a value while the author's own text is taken apart. */
    private static final Pattern MARK = Pattern.compile("\0(\\d+)\0");

    /** Not the one of an optional property. */
    private static final Pattern QUERY = Pattern.compile("(?<!\\{\\{)\\?");

    private static final Pattern OPTION =
            Pattern.compile("(?s)\\s*([^&=]+)(?:=(?:RAW\\((.*?)\\)(?=&|$)|RAW\\{(.*?)}(?=&|$)|([^&]*)))?");

    /** The password of user:password@host, which Camel hides by itself. */
    private static final Pattern USER_PASSWORD = Pattern.compile("[\\w+.-]+:(?://)?[^/:@]*:([^/@]*)@");

    private static final Pattern HARMLESS = Pattern.compile("(?!Exchange\\.)[\\w.,:/@-]*");

    private final SourceText source;
    private final List<Parameters.Piece> pieces;
    private final Faults faults;
    private final Map<String, String> beside = new TreeMap<>();

    private UriTemplate(SourceText source, List<Parameters.Piece> pieces, Faults faults) {
        this.source = source;
        this.pieces = pieces;
        this.faults = faults;
    }

    static Address address(SourceText filled, List<Parameters.Piece> pieces, Faults faults) {
        return new UriTemplate(filled, pieces, faults).address();
    }

    private Address address() {
        StringBuilder marked = new StringBuilder();
        for (int index = 0; index < pieces.size(); index++) {
            Parameters.Piece piece = pieces.get(index);
            boolean isValue = piece.filled() || (piece.secret() && !piece.text().isEmpty());
            marked.append(isValue ? "\0" + index + "\0" : piece.text().replace("\0", "%00"));
        }
        String[] parts = QUERY.split(marked, 2);
        checkPath(parts[0]);
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        Set<String> keys = new HashSet<>();
        for (Matcher option = OPTION.matcher(parts.length > 1 ? parts[1] : ""); option.find(); ) {
            String key = fill(option.group(1));
            if (!takeOut(key, option)) {
                query.add(fill(option.group().strip()));
            }
            if (!keys.add(key) && beside.containsKey(key)) {
                refuse("the option " + key + " is repeated", "");
            }
        }
        if (!beside.isEmpty()) {
            // Camel tells endpoints apart by their URI, and ignores this option.
            query.add("hash=" + UUID.nameUUIDFromBytes((Salt.VALUE + Json.text(Struct.of(beside))).getBytes(UTF_8)));
        }
        String uri = fill(parts[0]) + query;

        return new Address(source.becomes(uri), beside);
    }

    private void checkPath(String path) {
        Matcher password = USER_PASSWORD.matcher(path);
        boolean hasPassword = password.lookingAt();
        for (Matcher mark = MARK.matcher(path); mark.find(); ) {
            Parameters.Piece value = piece(mark);
            boolean isPassword = hasPassword && mark.start() >= password.start(1) && mark.end() <= password.end(1);
            // For HTTP, the path is the server's to decode.
            String meaningful = "[?{}\\p{Cntrl}]" + (isPassword ? "|[/#]" : "")
                    + (path.startsWith("http") && !isPassword ? "" : "|%\\p{XDigit}{2}");
            if (value.secret() && !isPassword) {
                faults.add(Secrets.misplaced(source, "a topic name, or a URI before its ?,")
                        .withHint("give it as an option, as in ?password=${password}"));
            } else if (Pattern.compile(meaningful).matcher(value.text()).find()) {
                refuse(
                        "a value before the ? has a character that Camel would read as part of the URI",
                        "give it as an option, where it stays text");
            }
        }
    }

    /** Puts the option beside the URI, if its value needs that. */
    private boolean takeOut(String key, MatchResult option) {
        if (!isHarmless(option.group(1))) {
            refuse("a value stands where the name of an option should", "write ?name=${value} for each option");
        }
        String raw = option.group(2) != null ? option.group(2) : option.group(3);
        String written = raw != null ? raw : requireNonNullElse(option.group(4), "");
        if (isHarmless(written)) {
            return false;
        }
        if (written.contains("{{")) {
            refuse("the option " + key + " has both {{ }} and ${ }", "${name} reads Camel's properties too");
        }
        String value = fill(
                raw != null ? raw : URLDecoder.decode(written.replaceAll("%(?!\\p{XDigit}{2})|%(?=00)", "%25"), UTF_8));
        if (value.matches("(?s)RAW(\\(.*\\)|\\{.*})")) {
            refuse("Camel would unwrap and evaluate the value of " + key, "give the value without RAW( ) around it");
        }
        beside.put(key, value);
        return true;
    }

    private boolean isHarmless(String marked) {
        return MARK.matcher(marked)
                .results()
                .map(this::piece)
                .allMatch(value ->
                        !value.secret() && HARMLESS.matcher(value.text()).matches());
    }

    private String fill(String marked) {
        return MARK.matcher(marked)
                .replaceAll(mark -> Matcher.quoteReplacement(piece(mark).text()));
    }

    private Parameters.Piece piece(MatchResult mark) {
        return pieces.get(Integer.parseInt(mark.group(1)));
    }

    private void refuse(String message, String hint) {
        faults.add(source.fault("bad-endpoint", message).withHint(hint));
    }

    /** Keeps a logged hash from being a way to guess a password. Only a URI that needs one waits for it. */
    private static final class Salt {
        static final UUID VALUE = UUID.randomUUID();
    }
}
