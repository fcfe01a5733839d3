package io.github.cameltransform.pipe;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Drop;
import io.github.cameltransform.step.Enrich;
import io.github.cameltransform.step.Filter;
import io.github.cameltransform.step.Select;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.StepContext;
import io.github.cameltransform.step.StepDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes steps of the commands that work on one record at a time, in a statement or in a block. */
final class Operators {
    private static final List<String> COMMANDS =
            List.of("cat", "cut", "grep", "join", "wc", "echo", "http", "enrich", "each", "let");

    /** A step that is compiled already. */
    record Ready(
            Step step,
            @Nullable Calling calling,
            List<FieldRead> reads,
            @Nullable List<String> addedNames) implements StepDefinition {
        @Override
        public Step create(StepContext context) {
            reads.forEach(context::reads);
            return step;
        }
    }

    private final Callers callers;

    Operators(Callers callers) {
        this.callers = callers;
    }

    /** The step of any command but one that starts a pipeline, or is keyed. */
    Ready step(Command command, boolean first, boolean last) {
        List<Limits> calls = new ArrayList<>();
        Step step = compile(command, first, last, calls);
        boolean isEach = command.name.text().equals("each");
        int concurrency = calls.stream().mapToInt(Limits::concurrency).min().orElse(1);
        return new Ready(
                step,
                isEach || !calls.isEmpty() ? new Calling(concurrency, isEach) : null,
                command.scope.takeReads(),
                command.name.text().equals("enrich") ? null : List.of());
    }

    /** For an http command that starts a statement. Its record is the reply. */
    Ready request(Command command) {
        Call call = Sources.http(command, Sources.limits(command), callers);
        return new Ready(
                record -> {
                    Object reply = call.call(record, true);
                    return reply == Struct.MISSING ? null : record.withValue(reply);
                },
                null,
                List.of(),
                null);
    }

    /** The limits of each call in the command's blocks are added to the list. */
    private Step compile(Command command, boolean first, boolean last, List<Limits> calls) {
        SourceText name = command.name;
        switch (name.text()) {
            case "grep" -> {
                return Filter.keeping(Grep.compile(command));
            }
            case "cut" -> {
                return Select.keeping(command.operands(1, Integer.MAX_VALUE, "cut .field .other.field").stream()
                        .map(word -> command.scope.field(word, FieldRead.Root.VALUE))
                        .toList());
            }
            case "enrich" -> {
                if (first) {
                    refuse(
                            command,
                            "enrich cannot be first",
                            "start with cat PATH or, for standard input, with cat alone");
                }
                return Enrich.merging(block(command, true, calls)::first);
            }
            case "each" -> {
                if (!last) {
                    refuse(command, "each must be last", "it gives no records to pass on; enrich does");
                }
                return block(command, false, calls)::runAll;
            }
            case "cat" -> refuse(command, "cat can only start a statement", "");
            case "echo", "http" ->
                refuse(command, name + " can only start a pipeline", "write enrich { r -> " + name + " ... }, or each");
            case "join", "wc" -> refuse(command, name + " cannot be in a block", "");
            default ->
                command.scope.faults.add(
                        name.fault("unknown-command", "unknown command " + name).suggesting(name.text(), COMMANDS));
        }
        return Drop.ALWAYS;
    }

    private static void refuse(Command command, String message, String hint) {
        command.scope.faults.add(
                command.name.fault("misplaced-command", message).withHint(hint));
    }

    private Block block(Command owner, boolean needsResult, List<Limits> calls) {
        String usage = owner.name + " { name -> command }";
        PipeParser.BlockContext written = owner.takeBlock();
        owner.operands(0, 0, usage);
        if (written == null) {
            owner.fault(owner.name, owner.name + " needs a block", "write " + usage);
            return new Block(List.of(), List.of());
        }
        Scope inner = owner.scope.inside(owner.scope.syntax.place(written.WORD().getSymbol()));
        List<Command> commands = written.pipeline().command().stream()
                .map(command -> new Command(command, inner))
                .toList();
        List<Formula> sources = sources(commands.get(0), needsResult || commands.size() > 1, calls);
        List<Step> steps = new ArrayList<>();
        for (int index = 1; index < commands.size(); index++) {
            steps.add(compile(commands.get(index), false, index == commands.size() - 1 && !needsResult, calls));
        }
        return new Block(sources, steps);
    }

    private List<Formula> sources(Command command, boolean needsReply, List<Limits> calls) {
        if (command.name.text().equals("echo")) {
            return Sources.echo(command);
        } else if (command.name.text().equals("http")) {
            Limits limits = Sources.limits(command);
            calls.add(limits);
            Call call = Sources.http(command, limits, callers);
            return List.of(record -> call.call(record, needsReply));
        }
        command.scope.faults.add(command.name
                .fault("misplaced-command", "a block starts with http or echo")
                .suggesting(command.name.text(), List.of("http", "echo"), ""));
        return List.of();
    }
}
