package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.FunctionDeclaration;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Checks one call of a function. */
final class CallCompiler {
    /** The words that some functions take in place of commas. */
    private static final Map<String, String> SEPARATORS = Map.of(
            "substring", "from( for)?", "substr", "from( for)?", "overlay", "placing from( for)?", "extract", "from");

    /** With three arguments, these take a unit first, written as a bare word. */
    private static final Map<String, String> WITH_UNIT = Map.of(
            "timestampadd",
            "timestampadd",
            "dateadd",
            "timestampadd",
            "date_add",
            "timestampadd",
            "timestampdiff",
            "timestampdiff",
            "datediff",
            "timestampdiff",
            "date_diff",
            "timestampdiff");

    private final SqlCompiler compiler;
    private final SqlParser.CallContext call;
    private final String name;

    CallCompiler(SqlCompiler compiler, SqlParser.CallContext call) {
        this.compiler = compiler;
        this.call = call;
        this.name = SqlLiterals.name(call.name().getText()).toLowerCase(Locale.ROOT);
    }

    Term compile() {
        if (name.equals("struct")
                && call.argument().size() == 1
                && call.argument(0).getStop().getType() == SqlParser.STAR) {
            Term object = whole(call.argument(0));
            if (object != null) {
                return object;
            }
        }
        String withUnit = call.argument().size() == 3 ? WITH_UNIT.get(name) : null;
        String separators = call.separators.stream()
                .map(token -> token.getText().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        List<Term> arguments = new ArrayList<>();
        for (SqlParser.ArgumentContext argument : call.argument()) {
            if (argument.lambda() != null && !arguments.isEmpty()) {
                compiler.paths.bind(name, arguments.get(0), argument.lambda());
            }
            boolean isWord = arguments.isEmpty()
                    && (withUnit != null || (name.equals("extract") && separators.equals("from")))
                    && argument.getText().matches("\\w+");
            arguments.add(
                    isWord
                            ? Term.constant(argument.getText())
                            : argument.STAR() != null
                                    ? compiler.refuseStar(argument)
                                    : compiler.visit(argument.getChild(0)));
        }
        FunctionDeclaration function = SqlFunctions.ALL.find(requireNonNullElse(withUnit, name));
        if (function == null) {
            return compiler.report(fault("unknown-function", "unknown function " + name)
                    .suggesting(name, SqlFunctions.ALL.names(), ""));
        } else if (!separators.matches("[, ]*+|" + SEPARATORS.getOrDefault(name, ""))) {
            return compiler.report(fault("syntax", "the arguments of " + name + " are separated by commas"));
        } else if (!function.accepts(arguments.size())) {
            return compiler.report(
                    fault("argument-count", name + " takes " + function.arity() + ", not " + arguments.size())
                            .withHint(function.signature()));
        }
        if (function.subject() == ClockFunctions.class) {
            compiler.scope.needFrame();
        }
        return arguments.contains(SqlCompiler.FAULTY) ? SqlCompiler.FAULTY : SqlFunctions.call(function, arguments);
    }

    /** The struct of all the members of an object is that object. Null if the argument is more than a star. */
    private @Nullable Term whole(SqlParser.ArgumentContext argument) {
        ParseTree part = argument;
        while (part.getChildCount() == 1) {
            part = part.getChild(0);
        }
        if (part instanceof SqlParser.AllMembersContext members) {
            return compiler.visit(members.primary()).named(null);
        }
        return argument.STAR() == null
                ? null
                : Term.of(
                        new Evaluator() {
                            @Override
                            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                                if (record.value() != null && !(record.value() instanceof Struct)) {
                                    throw Values.hasNoFields(record.value());
                                }
                                return record.value();
                            }
                        },
                        null);
    }

    private Diagnostic fault(String code, String message) {
        return compiler.fault(call.name(), code, message);
    }
}
