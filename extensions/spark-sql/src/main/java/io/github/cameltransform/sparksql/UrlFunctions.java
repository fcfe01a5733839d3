package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

final class UrlFunctions {
    private UrlFunctions() {}

    @Fn(
            doc =
                    "A part of a URL, still encoded: PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF. With a key, that parameter of the QUERY.",
            examples = @Example(expression = "parse_url('https://example.org/a?b=1', 'QUERY', 'b')", result = "\"1\""))
    public static @Nullable String parseUrl(String url, String part, @Omitted @Nullable String key) {
        if (key != null && !part.equals("QUERY")) {
            return null;
        }
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException malformed) {
            throw Failures.isNot(url, "a URL");
        }
        String query = uri.getRawQuery();
        return switch (part) {
            case "PROTOCOL" -> uri.getScheme();
            case "AUTHORITY" -> uri.getRawAuthority();
            case "USERINFO" -> uri.getRawUserInfo();
            case "HOST" -> uri.getHost();
            case "FILE" -> query == null ? uri.getRawPath() : uri.getRawPath() + "?" + query;
            case "PATH" -> uri.getRawPath();
            case "QUERY" -> key == null || query == null ? query : parameter(query, key + "=");
            case "REF" -> uri.getRawFragment();
            default -> null;
        };
    }

    private static @Nullable String parameter(String query, String start) {
        return Arrays.stream(query.split("&", -1))
                .filter(pair -> pair.startsWith(start))
                .map(pair -> pair.substring(start.length()))
                .findFirst()
                .orElse(null);
    }

    @Fn(
            doc = "Like `parse_url`, but NULL for text that is no URL.",
            examples = @Example(expression = "try_parse_url('a b', 'HOST')", result = "null"))
    public static @Nullable String tryParseUrl(String url, String part, @Omitted @Nullable String key) {
        return Failures.orNull(() -> parseUrl(url, part, key));
    }

    @Fn(doc = "Encoded as in a form.", examples = @Example(expression = "url_encode('a b&c')", result = "\"a+b%26c\""))
    public static String urlEncode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @Fn(doc = "Decoded as in a form.", examples = @Example(expression = "url_decode('a+b%26c')", result = "\"a b&c\""))
    public static String urlDecode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw Failures.isNot(text, "URL-encoded");
        }
    }

    @Fn(
            doc = "Like `url_decode`, but NULL for malformed text.",
            examples = @Example(expression = "try_url_decode('5%')", result = "null"))
    public static @Nullable String tryUrlDecode(String text) {
        return Failures.orNull(() -> urlDecode(text));
    }
}
