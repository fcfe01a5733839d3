package io.github.cameltransform.pipe;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.PipelineSpec;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.pipeline.StepSpec;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Count;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.Join;
import io.github.cameltransform.step.StepDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads a pipe. Each statement that is a pipeline becomes one flow. */
public final class PipePipeline {
    private static final Pattern START = Pattern.compile("(?s)\uFEFF?\\s*\\p{L}++(?!\\s*:)([\\s|\\[{].*)?");

    private final Scope scope;
    private final TopicPaths paths;
    private final Operators operators;
    private final List<StepSpec> steps = new ArrayList<>();
    private final Map<String, TopicSpec> written = new LinkedHashMap<>();
    private int position;

    private PipePipeline(Scope scope, Secrets secrets, Callers callers) {
        this.scope = scope;
        paths = new TopicPaths(secrets, scope.faults);
        operators = new Operators(callers);
    }

    public static boolean isPipeFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".pipe");
    }

    /** For text that has no file name. In YAML, a first word would be a key. */
    public static boolean isPipe(String text) {
        return START.matcher(text).matches();
    }

    /** The compiled pipeline, or a {@code LoadException} with every fault of the pipe. */
    public static Pipeline load(SourceFile file, String name, Parameters parameters, Facilities facilities) {
        Faults faults = parameters.secrets().faults();

        SourceText source = SourceText.of(file.name(), file.content());
        PipeSyntax syntax = new PipeSyntax(source);
        PipePipeline reader =
                new PipePipeline(new Scope(syntax, parameters, faults), parameters.secrets(), facilities.callers());
        try {
            if (!syntax.parse(parameters.secrets(), reader::read, reader::passOver)) {
                // Or a parameter that only such a statement uses would be reported.
                parameters.excuseUnused();
            } else if (reader.position == 0) {
                faults.add(source.fault(0, 0, "syntax", "the pipe has no command"));
            }
        } catch (LoadException wrong) {
            // Through the collection, which hides secrets.
            wrong.diagnostics().forEach(faults::add);
            faults.throwIfAny();
        }
        return Pipeline.compile(
                new PipelineSpec(
                        name,
                        false,
                        true,
                        Engine.CAMEL,
                        StateSpec.NONE,
                        List.copyOf(reader.written.values()),
                        reader.steps),
                facilities,
                parameters,
                faults);
    }

    /** Leaves things as a malformed statement would have, so that it brings no faults upon the later ones. */
    private void passOver(List<Token> statement, LoadException malformed) {
        malformed.diagnostics().forEach(scope.faults::add);
        if (statement.get(0).getType() == PipeParser.LET && statement.size() > 1) {
            scope.letFaulty(statement.get(1).getText());
        }
    }

    private void read(PipeParser.StatementContext statement) {
        if (statement.LET() != null) {
            scope.let(scope.syntax.place(statement.WORD().getSymbol()), scope.word(statement.atom()));
            return;
        }
        List<Command> commands = statement.pipeline().command().stream()
                .map(command -> new Command(command, scope))
                .toList();
        Command first = commands.get(0);
        Address input = input(first, commands.size() == 1 && statement.atom() == null);
        SourceText target = statement.atom() == null ? null : paths.topic(scope.word(statement.atom()));
        if (input == null && position > 0) {
            scope.faults.add(first.name
                    .fault("several-inputs", "only the first statement can read standard input")
                    .withHint("start with cat PATH, or end the line before with a |"));
        }
        // A command that only names the input is a step only if there is no other.
        int start = commands.size() > 1 && first.name.text().matches("cat|echo") ? 1 : 0;
        List<String> read = new ArrayList<>(input != null && input.isTopic() ? List.of(input.text()) : List.of());
        for (int index = start; index < commands.size(); index++) {
            Command command = commands.get(index);
            boolean last = index == commands.size() - 1;
            StepDefinition definition = definition(command, index == 0, last && target == null);
            if (definition instanceof Join join) {
                read.add(join.with().text());
            }
            steps.add(new StepSpec(
                    StepSpec.defaultName(command.name.text(), position + index),
                    command.name,
                    definition,
                    null,
                    null,
                    null,
                    index == start ? input : null,
                    last && target != null ? new Address(target) : null,
                    ErrorPolicy.DEFAULT));
        }
        position += commands.size();
        if (target != null) {
            if (read.contains(target.text())) {
                scope.faults.add(target.fault("bad-topic", "the statement would read its own results, without end"));
            }
            written.put(target.text(), TopicSpec.created(target.text(), 0, null));
        }
    }

    /** Takes the input out of a statement's first command. Null is standard input, or the calling route. */
    private @Nullable Address input(Command first, boolean alone) {
        List<Word> topics = List.of();
        switch (first.name.text()) {
            case "cat" -> topics = first.operands(alone ? 1 : 0, 1, "cat /dev/kafka/local/NAME");
            case "grep" -> {
                topics =
                        first.words.stream().filter(TopicPaths::isPath).limit(1).toList();
                first.words.removeAll(topics);
            }
            case "echo" -> {
                List<Formula> values = Sources.echo(first);
                return new Address(
                        first.name,
                        Map.of(),
                        values.stream()
                                .map(value -> value.evaluate(Constant.NO_RECORD))
                                .toList());
            }
            case "http" -> {
                return new Address(first.name, Map.of(), Collections.singletonList(null));
            }
            default -> {}
        }
        return topics.isEmpty() ? null : new Address(paths.topic(topics.get(0)));
    }

    private StepDefinition definition(Command command, boolean first, boolean last) {
        String name = command.name.text();
        if (first && name.matches("cat|echo")) {
            return new Operators.Ready(record -> record, null, List.of(), List.of());
        } else if (first && name.equals("http")) {
            return operators.request(command);
        } else if (name.equals("wc")) {
            Word field = command.value("-b", "--by");
            command.operands(0, 0, "wc, or wc -b .field");
            return field == null
                    ? Count.byField(null, command.name)
                    : Count.byField(field.field(scope.faults), field.place());
        } else if (name.equals("join")) {
            Duration window = requireNonNullElse(command.duration("--window"), Join.WINDOW);
            Duration grace = requireNonNullElse(command.duration("--grace"), Join.GRACE);
            return new Join(
                    paths.topic(
                            command.operands(1, 1, "join /dev/kafka/local/NAME").get(0)),
                    window,
                    grace);
        } else if (name.equals("grep")) {
            command.words.stream()
                    .filter(word -> word.bare() && TopicPaths.isPath(word))
                    .forEach(path -> command.fault(
                            path.place(), "grep has an input already", "to search for this text, put it in quotes"));
        }
        return operators.step(command, first, last);
    }
}
