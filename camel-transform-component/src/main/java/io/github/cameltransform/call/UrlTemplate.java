package io.github.cameltransform.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL whose server is fixed at load. A value fills in one path segment, or the value of one query parameter. */
final class UrlTemplate {
    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?#]*");
    private static final Pattern UNSAFE = Pattern.compile("(?:[^\\w\\-.~!$&'()*+,;=:@/?%]|%(?!\\p{XDigit}{2}))+");

    /** Scheme, host and port. */
    final String origin;

    private final List<String> literals = new ArrayList<>();
    private final List<Template.Hole> holes;

    /** Throws a {@code LoadException} if the template is no such URL. */
    UrlTemplate(Template template) {
        String head = template.literals().get(0).stripLeading();
        int first = 0;
        for (; first < template.holes().size() && !head.matches("(?s).*//.*[/?].*"); first++) {
            head += address(template.holes().get(first), head.isEmpty())
                    + template.literals().get(first + 1);
        }
        origin = origin(head, template.source());
        holes = template.holes().subList(first, template.holes().size());
        literals.add(head.substring(origin.length()));
        literals.addAll(
                template.literals().subList(first + 1, template.literals().size()));
        literals.set(holes.size(), literals.get(holes.size()).stripTrailing());
        check(template.source());
        literals.replaceAll(literal -> UNSAFE.matcher(literal).replaceAll(unsafe -> encode(unsafe.group())));
    }

    /** A constant at the start gives the address itself, and a later one may give a part of the host or the port. */
    private static String address(Template.Hole hole, boolean atStart) {
        String constant = hole.constant();
        if (constant == null) {
            throw new LoadException(hole.place()
                    .fault("bad-url", "a record cannot choose the server")
                    .withHint("write the host out, and put a / before the value"));
        } else if (!atStart && !constant.matches("[\\w.:\\[\\]-]*")) {
            throw new LoadException(hole.place()
                    .fault("bad-url", "this value is not a part of a host or a port")
                    .withHint("a value cannot add a path: put that in the first one, or write it out"));
        }
        return constant;
    }

    private static String origin(String head, SourceText source) {
        Matcher origin = ORIGIN.matcher(head);
        if (!origin.lookingAt()) {
            throw new LoadException(source.fault("bad-url", "a URL starts with http:// or https://"));
        } else if (origin.group().contains("@")) {
            throw new LoadException(source.fault("bad-url", "a URL cannot hold a user or a password")
                    .withHint("send an Authorization header"));
        } else if (!origin.group()
                        .matches("\\w+://([\\p{Alnum}-]+(\\.[\\p{Alnum}-]+)*\\.?|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?")
                || !hasHost(origin.group())) {
            throw new LoadException(source.fault("bad-url", "this URL has no valid host and port")
                    .withHint("a host has ASCII letters, digits, dots and dashes"));
        }
        return origin.group();
    }

    private static boolean hasHost(String origin) {
        try {
            URI uri = new URI(origin);
            return uri.getHost() != null && uri.getPort() < 1 << 16;
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    private void check(SourceText source) {
        if (String.join("", literals).contains("#")) {
            throw new LoadException(source.fault("bad-url", "what follows a # in a URL would not be sent")
                    .withHint(
                            String.join("", literals).contains("#{")
                                    ? "did you mean #{$name}?"
                                    : "write the character as %23"));
        }
        String before = "";
        for (int index = 0; index < holes.size(); index++) {
            before += literals.get(index);
            if (before.matches("(?s)[^?]*\\?(.*&)?[^=&]*")) {
                throw new LoadException(holes.get(index)
                        .place()
                        .fault("bad-url", "a value stands where the name of a query parameter should")
                        .withHint("write name= before it"));
            } else if (before.matches("(?s).*%\\p{XDigit}?")) {
                throw new LoadException(holes.get(index)
                        .place()
                        .fault("bad-url", "a value stands in the middle of an escape")
                        .withHint("write a percent sign as %25"));
            }
            before += "z";
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    String fill(TransformRecord record) {
        StringBuilder url = new StringBuilder(origin).append(literals.get(0));
        int[] starts = new int[holes.size()];
        for (int index = 0; index < holes.size(); index++) {
            String text = holes.get(index).text(record);
            if (text == null) {
                throw new TransformException(
                                ErrorCode.NULL_REQUIRED, "the URL needs a value, and this is null or missing")
                        .reading(holes.get(index).place().text());
            }
            starts[index] = url.length();
            url.append(encode(text)).append(literals.get(index + 1));
        }
        int query = url.indexOf("?") < 0 ? url.length() : url.indexOf("?");
        for (int index = 0; index < starts.length && starts[index] <= query; index++) {
            int slash = url.indexOf("/", starts[index]);
            checkSegment(
                    url.substring(
                            url.lastIndexOf("/", starts[index] - 1) + 1, slash < 0 ? query : Math.min(slash, query)),
                    holes.get(index));
        }
        return url.toString();
    }

    /** No encoding keeps a server from reading these as another resource. */
    private static void checkSegment(String segment, Template.Hole hole) {
        if (segment.isEmpty() || segment.equals(".") || segment.equals("..")) {
            throw new TransformException(
                            ErrorCode.BAD_ARGUMENT, "the value would make a path segment that is empty, . or ..")
                    .reading(hole.place().text());
        }
    }
}
