package io.github.cameltransform.workbench;

import org.apache.commons.text.StringEscapeUtils;

/** Builds HTML or XML. Templates are ours, and whatever fills one is escaped, so no text of a user's can become a tag. */
final class Markup {
    private final StringBuilder html = new StringBuilder();

    /** Adds the template with a value at each {@code {}}. */
    Markup add(String template, Object... values) {
        String[] parts = template.split("\\{}", -1);
        for (int index = 0; index < values.length; index++) {
            html.append(parts[index]).append(StringEscapeUtils.escapeXml10(values[index].toString()));
        }
        html.append(parts[values.length]);
        return this;
    }

    Markup add(Markup inner) {
        html.append(inner.html);
        return this;
    }

    @Override
    public String toString() {
        return html.toString();
    }
}
