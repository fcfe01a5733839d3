package io.github.cameltransform.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;

/** JSON with holes. A hole outside quotes takes one whole value, and one inside them takes escaped text. */
public final class JsonTemplate {
    private final Template template;
    private final boolean[] quoted;

    /** Checks the template. As it is JSON with a stand-in in each hole, it is JSON of that shape with any values. */
    public JsonTemplate(Template template, Faults faults) {
        this.template = template;
        quoted = new boolean[template.holes().size()];
        boolean inString = false;
        for (int index = 0; index < quoted.length; index++) {
            String literal = template.literals().get(index);
            for (int position = 0; position < literal.length(); position++) {
                inString ^= literal.charAt(position) == '"';
                position += literal.charAt(position) == '\\' ? 1 : 0;
            }
            quoted[index] = inString;
        }
        try {
            // No escape can take in a z.
            Json.parse(template.fill(index -> quoted[index] ? "z" : "null"));
        } catch (TransformException broken) {
            faults.add(template.source()
                    .fault("bad-json", "this is not JSON")
                    .withHint("names and text go in double quotes, and a value in #{ } needs none"));
        }
    }

    public byte[] fill(TransformRecord record) {
        return template.fill(index -> encode(index, record)).getBytes(UTF_8);
    }

    private String encode(int index, TransformRecord record) {
        Template.Hole hole = template.holes().get(index);
        if (!quoted[index]) {
            Object value = hole.evaluate(record);
            BrokenJson.refuse(value);
            return Json.text(value);
        }
        String string = Json.text(requireNonNullElse(hole.text(record), ""));
        return string.substring(1, string.length() - 1);
    }
}
