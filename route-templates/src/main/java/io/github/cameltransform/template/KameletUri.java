package io.github.cameltransform.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * A use of a Kamelet as its route has it, and what Camel does to the text on the way from there.
 *
 * @param path the Kamelet's name, and perhaps a slash and the use's id
 * @param query from its question mark on; it may be empty
 * @param inPipe whether Camel has made it from a Pipe, and so has percent-encoded all that is not in RAW
 */
record KameletUri(String path, String query, boolean inPipe) {
    private static final Pattern OURS =
            Pattern.compile("transform-(compute|filter|drop-fields|deduplicate|aggregate|columns|pipeline)-action");

    /** One property, cut off where Camel cuts it. */
    private static final Pattern PROPERTY = Pattern.compile(
            "(?s)[?&]\\s*([A-Za-z][\\w.-]*)=(RAW\\(.*?\\)(?=\\s*\\z|(?:\\s*\\n\\s*)?&)|RAW\\{.*?}(?=\\s*\\z|(?:\\s*\\n\\s*)?&)|[^&]*)\\s*");

    private static final Pattern RAW = Pattern.compile("(?s)RAW(?:\\((.*)\\)|\\{(.*)})");
    private static final Pattern FORM_ENCODED = Pattern.compile("(?:[\\w.*+-]++|%[0-9A-F]{2})*+");

    private static final String BY_REFERENCE = "; or name the text, as resource:classpath:NAME or #bean:NAME";

    /** @param uri without its scheme */
    static KameletUri of(String uri, boolean inPipe) {
        String path = URISupport.stripQuery(uri);
        return new KameletUri(path.strip(), uri.substring(path.length()), inPipe);
    }

    static boolean isOurs(String kamelet) {
        return OURS.matcher(kamelet).matches();
    }

    String kamelet() {
        return StringHelper.before(path, "/", path);
    }

    boolean mayKeepState() {
        return kamelet().matches("transform-(deduplicate|aggregate|pipeline)-action");
    }

    /** The id that the user has given this use. */
    @Nullable
    String id() {
        String id = value("routeId");
        return id != null ? id : StringHelper.after(path, "/");
    }

    KameletUri withId(String id) {
        return new KameletUri(path + "/" + id, query, inPipe);
    }

    private @Nullable String value(String name) {
        return PROPERTY.matcher(query)
                .results()
                .filter(property ->
                        StringHelper.dashToCamelCase(property.group(1)).equals(StringHelper.dashToCamelCase(name)))
                .map(property -> property.group(2).strip())
                .findFirst()
                .orElse(null);
    }

    /** The text for Camel to read. It decodes a Pipe's values once too often, and would stumble over an & in one. */
    String forCamel() {
        return inPipe
                ? path
                        + PROPERTY.matcher(query)
                                .replaceAll(property -> Matcher.quoteReplacement(
                                        RAW.matcher(property.group(2)).matches()
                                                ? property.group()
                                                : property.group().replace("%26", "%2526")))
                : toString();
    }

    /**
     * Refuses text that Camel would change without a word.
     *
     * @param escapedByCamel whether each %25 is sure to be Camel's own spelling of a %, which it undoes in RAW
     */
    void check(boolean escapedByCamel) {
        Matcher property = PROPERTY.matcher(query);
        String last = "the URI";
        Set<String> names = new HashSet<>();
        for (int end = 0; end < query.stripTrailing().length() && !query.equals("?"); end = property.end()) {
            if (!property.region(end, query.length()).lookingAt()) {
                throw refusal(
                        kamelet(),
                        last + " is cut off at an &",
                        "write RAW(a && b), with a space before each &" + BY_REFERENCE);
            }
            last = property.group(1);
            String value = property.group(2).strip();
            if (last.contains(".")) {
                throw refusal(kamelet(), "there is no property " + last, "a pipeline's parameters go in parameters");
            } else if (last.equals("timeout") && kamelet().contains("aggregate")) {
                throw refusal(
                        kamelet(), "timeout is Camel's own option, and releases no group", "did you mean idleTimeout?");
            } else if (!names.add(last)) {
                throw refusal(kamelet(), last + " is given twice", "");
            } else if (value.lines().count() > 1) {
                throw refusal(
                        kamelet(),
                        last + " has several lines, which Camel would run together",
                        "write it on one line" + BY_REFERENCE);
            } else if (!inPipe && !escapedByCamel && RAW.matcher(value).matches() && value.contains("%25")) {
                throw refusal(
                        kamelet(),
                        last + " has %25, which Camel would read as an escape for %",
                        "write a space after a %, as in a % 256" + BY_REFERENCE);
            }
        }
    }

    /**
     * The text that the user wrote for a property that has arrived so.
     *
     * @param written null if the use is not known
     */
    static String restore(
            String kamelet, String name, String arrived, @Nullable KameletUri written, CamelContext context) {

        String inUri = written == null ? null : written.value(name);
        if (written != null
                && written.inPipe
                && inUri != null
                && FORM_ENCODED.matcher(inUri).matches()) {
            return context.resolvePropertyPlaceholders(URLDecoder.decode(inUri, UTF_8));
        }
        if (FORM_ENCODED.matcher(arrived).matches()
                && arrived.contains("%")
                && (inUri == null || !RAW.matcher(inUri).matches())) {
            throw refusal(kamelet, name + " has arrived percent-encoded", "put it in RAW( ), with spaces around any %");
        }
        // Camel unwraps it in a URI only, and the Camel K operator passes a Pipe's properties beside that.
        return RAW.matcher(arrived).matches() ? arrived.substring("RAW(".length(), arrived.length() - 1) : arrived;
    }

    /** Without the text, as an address may hold a password. */
    private static LoadException refusal(String kamelet, String message, String hint) {
        return new LoadException(
                SourceText.of(kamelet, kamelet).fault("damaged-text", message).withHint(hint));
    }

    @Override
    public String toString() {
        return path + query;
    }
}
