package io.github.cameltransform.call;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The headers of a call. No other is sent. */
final class HeaderTemplates {
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern OF_CAMEL = Pattern.compile("(?i)(camel|kafka\\.|org\\.apache\\.camel).*");
    private static final Pattern OF_CLIENT = Pattern.compile("(?i)host|connection|content-length|transfer-encoding");

    private final Map<String, Template> templates = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final boolean forHttp;

    HeaderTemplates(List<Call.Header> headers, boolean forHttp, Faults faults) {
        this.forHttp = forHttp;
        for (Call.Header header : headers) {
            String name = header.name().text();
            boolean steers = OF_CAMEL.matcher(name).matches();
            if (!NAME.matcher(name).matches()) {
                faults.add(header.name().fault("bad-header", "this is not the name of a header"));
            } else if (templates.put(name, header.value()) != null) {
                faults.add(header.name().fault("bad-header", "the header " + name + " is given twice"));
            } else if (forHttp && (steers || OF_CLIENT.matcher(name).matches())) {
                faults.add(header.name().fault("bad-header", "the header " + name + " belongs to the HTTP client"));
            } else if (steers && !header.value().isConstant()) {
                faults.add(header.name()
                        .fault("bad-header", "the header " + name + " steers the endpoint, so a record cannot fill it")
                        .withHint("call a direct: route, and set it there from a header of your own"));
            }
        }
    }

    /** A header that is just one value is left out if that is null. */
    Map<String, String> fill(TransformRecord record) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        templates.forEach((name, template) -> {
            String text = template.isOneHole() ? template.holes().get(0).text(record) : template.text(record);
            if (text == null) {
                return;
            }
            if (forHttp && !text.chars().allMatch(next -> next == '\t' || (next >= ' ' && next <= '~'))) {
                throw new TransformException(
                        ErrorCode.BAD_ARGUMENT,
                        "the header " + name
                                + " would hold a line break, or another character that is not printable ASCII");
            }
            headers.put(name, text);
        });
        return headers;
    }
}
