package io.github.cameltransform.pipe;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.HttpCall;
import io.github.cameltransform.call.JsonTemplate;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.call.Template;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Scalars;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The commands that make records: echo and http. */
final class Sources {
    private static final String HTTP_USAGE = "http [get|post] URL [BODY], with the URL in quotes if it has ? or #{ }";

    private Sources() {}

    /** A formula for the value of each record. */
    static List<Formula> echo(Command command) {
        // As in a shell, what looks like a flag is text.
        command.words.replaceAll(word -> word.at(word.place()));
        return command.operands(1, Integer.MAX_VALUE, "echo TEXT").stream()
                .map(word -> echoed(word, command.scope.faults))
                .toList();
    }

    /** Only what was written as one object, or is one variable, may be an object. In other text a value stays text. */
    private static Formula echoed(Word word, Faults faults) {
        Template template = word.template();
        if (template.holes().isEmpty() || template.isOneHole()) {
            return record -> objectOrText(template.text(record));
        } else if (!template.literals().get(0).stripLeading().startsWith("{")) {
            return template::text;
        }
        JsonTemplate json = new JsonTemplate(template, faults);
        return record -> Payload.ofBody(json.fill(record));
    }

    private static Object objectOrText(String text) {
        return Deferred.resolve(Payload.ofKey(text)) instanceof Struct object ? object : text;
    }

    /** The flags that bound an http command. */
    static Limits limits(Command command) {
        Limits limits = Limits.DEFAULT.with(
                command.duration("--timeout"),
                command.number("--retries", 0),
                command.number("--concurrency", 1),
                command.number("--max-reply-bytes", 1));
        limits.check(command.name, command.scope.faults);
        return limits;
    }

    /** The call of an http command whose limits have been taken out. */
    static Call http(Command command, Limits limits, Callers callers) {
        Faults faults = command.scope.faults;
        List<Call.Header> headers = new ArrayList<>();
        command.values("-H", "--header").forEach(word -> addHeader(word, headers, command));
        HttpCall.Method method = takeMethod(command);
        List<Word> operands = command.operands(1, 2, HTTP_USAGE);
        if (operands.size() < 2 && method.takesBody()) {
            command.fault(
                    command.name,
                    method + " needs a body",
                    "write it after the URL; a block's $name sends the whole value");
        }
        try {
            return new HttpCall(
                    method,
                    operands.get(0).template(),
                    headers,
                    operands.size() < 2 ? null : operands.get(1).template(),
                    limits,
                    callers,
                    faults);
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(faults::add);
            return Call.NEVER_MADE;
        }
    }

    private static HttpCall.Method takeMethod(Command command) {
        Template first = command.words.size() < 2 ? null : command.words.get(0).template();
        if (first == null
                || !first.isConstant()
                || !first.text(Constant.NO_RECORD).matches("\\p{L}+")) {
            return HttpCall.Method.GET;
        }
        SourceText verb = command.words
                .remove(0)
                .place()
                .becomes(first.text(Constant.NO_RECORD).toLowerCase(Locale.ROOT));
        return requireNonNullElse(
                Scalars.choice(verb, "method", List.of(HttpCall.Method.values()), command.scope.faults),
                command.words.size() > 1 ? HttpCall.Method.POST : HttpCall.Method.GET);
    }

    private static void addHeader(Word word, List<Call.Header> headers, Command command) {
        List<String> literals = new ArrayList<>(word.template().literals());
        String[] parts = literals.get(0).split(":", 2);
        if (parts.length < 2) {
            command.fault(word.place(), "a header is its name, a colon and its value", "write -H \"Name: #{$value}\"");
            return;
        }
        literals.set(0, parts[1].stripLeading());
        headers.add(new Call.Header(
                word.place().becomes(parts[0].strip()),
                new Template(word.place(), literals, word.template().holes())));
    }
}
