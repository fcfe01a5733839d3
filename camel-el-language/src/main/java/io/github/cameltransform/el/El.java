package io.github.cameltransform.el;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Values;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Jakarta EL's syntax over the record, with no way into Java. */
public final class El implements RecordLanguage {
    public static final String NAME = "el";
    public static final Functions BUILT_IN = Functions.builtIn(
            List.of(TextFunctions.class, ConversionFunctions.class, CollectionFunctions.class, TimeFunctions.class),
            Functions.FN);

    private final Functions functions;
    private final Consumer<FieldRead> reads;

    public El(Functions functions) {
        this(functions, read -> {});
    }

    private El(Functions functions, Consumer<FieldRead> reads) {
        this.functions = functions;
        this.reads = reads;
    }

    @Override
    public RecordLanguage reporting(Consumer<FieldRead> listener) {
        return new El(functions, listener);
    }

    public Functions functions() {
        return functions;
    }

    /** Compiles an expression whose names are the caller's, and not the record's parts. */
    public Formula formula(SourceText source, Names names) {
        return ElCompiler.compile(source, functions, names, ElCompiler.Scope.RECORD);
    }

    @Override
    public Formula formula(SourceText source) {
        return ElCompiler.compile(source, functions, reads);
    }

    @Override
    public Literals literals() {
        return El::literal;
    }

    private static String literal(String before, @Nullable Object value, String text) {
        char quote = 0;
        boolean escaped = false;
        for (int position = 0; position < before.length(); position++) {
            char next = before.charAt(position);
            if (!escaped && (quote == 0 ? next == '\'' || next == '"' : next == quote)) {
                quote = quote == 0 ? next : 0;
            }
            escaped = next == '\\' && !escaped;
        }
        String inString = text.replaceAll("[\\\\'\"]", "\\\\$0");
        if (quote != 0 || (before.endsWith(".") && text.matches("\\w+"))) {
            return inString;
        }
        return value instanceof String ? "'" + inString + "'" : withoutJsonEscapes(text);
    }

    /** A list or a map is spelled as JSON, of whose escapes EL knows only those for a quote and a backslash. */
    private static String withoutJsonEscapes(String json) {
        return Pattern.compile("\\\\(u\\p{XDigit}{4}|.)")
                .matcher(json)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        Values.text(Json.parse('"' + escape.group() + '"')).replaceAll("[\\\\\"]", "\\\\$0")));
    }

    @Override
    public Condition condition(SourceText source) {
        Logic.Test condition = Logic.test(ElCompiler.compile(source, functions, reads));
        return record -> Logic.holds(condition, record, null);
    }
}
