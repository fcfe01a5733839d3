package io.github.cameltransform.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A canned reply, and the calls that get it.
 *
 * @param method null for any
 * @param url the whole URL or, if it starts with a slash, its path and query; a star stands for any text
 * @param times how many calls get it
 */
record CannedReply(@Nullable String method, String url, int status, String body, int times) {
    boolean answers(String calledMethod, String calledUrl) {
        return (method == null || method.equalsIgnoreCase(calledMethod)) && fits(url, calledUrl);
    }

    /** The URL may be written as it is sent, or without its percent escapes. */
    static boolean fits(String written, String called) {
        String part = written.startsWith("/") ? called.replaceFirst("^[^/]*//[^/?]*", "") : called;
        String pattern =
                Stream.of(written.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*", "(?s)", ""));
        String unescaped = part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return part.matches(pattern) || URLDecoder.decode(unescaped, UTF_8).matches(pattern);
    }
}
