package io.github.cameltransform.el;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.FunctionDeclaration;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.NearNames;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.el.parser.AstDotSuffix;
import org.apache.el.parser.AstFloatingPoint;
import org.apache.el.parser.AstFunction;
import org.apache.el.parser.AstIdentifier;
import org.apache.el.parser.AstMethodParameters;
import org.apache.el.parser.AstSetData;
import org.apache.el.parser.AstString;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/** Checks a parsed expression and builds its evaluation tree. */
final class ElCompiler {
    private static final int MAX_DEPTH = 500;
    private static final Evaluator FAULTY = new Constant(null);

    /** Where an expression stands. */
    enum Scope {
        RECORD,
        /** In the condition of fn:filter, where {@code record} is the element. */
        ELEMENT,
        /** In such a condition that came from data. */
        ELEMENT_FROM_DATA
    }

    private final SourceText source;
    private final Functions functions;
    private final @Nullable Names names;
    private final Scope scope;
    private final ElSyntax syntax;
    private final Paths paths;
    private final Faults faults = new Faults();
    private int depth;

    private ElCompiler(SourceText source, Functions functions, @Nullable Names names, Scope scope, Paths paths) {
        this.paths = paths;
        this.source = source;
        this.functions = functions;
        this.names = names;
        this.scope = scope;
        this.syntax = new ElSyntax(
                source, names == null ? source.text() : LongNames.joined(source.text(), names, scope != Scope.RECORD));
    }

    static Evaluator compile(SourceText source, Functions functions, @Nullable Names names, Scope scope) {
        return new ElCompiler(source, functions, names, scope, new Paths(read -> {})).compile();
    }

    /** Compiles an expression on the record, and tells of the fields that it reads. */
    static Evaluator compile(SourceText source, Functions functions, Consumer<FieldRead> reads) {
        return new ElCompiler(source, functions, null, Scope.RECORD, new Paths(reads)).compile();
    }

    private Evaluator compile() {
        Evaluator evaluator = node(syntax.root());
        faults.throwIfAny();
        paths.report();
        return evaluator;
    }

    private Evaluator node(Node node) {
        if (++depth > MAX_DEPTH) {
            throw syntax.tooDeep();
        }
        String kind = node.getClass().getSimpleName();
        Evaluator evaluator = switch (kind) {
            case "AstNull" -> new Constant(null);
            case "AstTrue", "AstFalse" -> new Constant(kind.equals("AstTrue"));
            case "AstString" -> new Constant(syntax.word(node.getImage()).text());
            case "AstInteger", "AstFloatingPoint" -> number(node, false);
            case "AstNegative" ->
                node.jjtGetChild(0) instanceof AstFloatingPoint literal ? number(literal, true) : operator(kind, node);
            case "AstIdentifier" -> variable(syntax.word(node.getImage()));
            case "AstValue" -> path(node);
            case "AstFunction" -> call((AstFunction) node);
            case "AstMapData" -> map(node);
            default -> operator(kind, node);
        };
        depth--;
        return evaluator;
    }

    private Evaluator operator(String kind, Node node) {
        if (node instanceof AstSetData && node.jjtGetNumChildren() == 1 && node.jjtGetChild(0) instanceof AstSetData) {
            faults.add(source.fault("syntax", "{{ }} has no meaning here").withHint("write the expression bare"));
        }
        Evaluator[] operands = children(node);
        Evaluator operator = switch (kind) {
            case "AstPlus" -> new Arithmetic(Arithmetic.Operator.ADD, operands);
            case "AstMinus" -> new Arithmetic(Arithmetic.Operator.SUBTRACT, operands);
            case "AstMult" -> new Arithmetic(Arithmetic.Operator.MULTIPLY, operands);
            case "AstDiv" -> new Arithmetic(Arithmetic.Operator.DIVIDE, operands);
            case "AstMod" -> new Arithmetic(Arithmetic.Operator.REMAINDER, operands);
            case "AstNegative" -> new Arithmetic(Arithmetic.Operator.MULTIPLY, new Constant(-1L), operands[0]);
            case "AstEqual" -> new Comparison(Comparison.Operator.EQUAL, operands);
            case "AstNotEqual" -> new Comparison(Comparison.Operator.NOT_EQUAL, operands);
            case "AstLessThan" -> new Comparison(Comparison.Operator.LESS, operands);
            case "AstLessThanEqual" -> new Comparison(Comparison.Operator.LESS_OR_EQUAL, operands);
            case "AstGreaterThan" -> new Comparison(Comparison.Operator.GREATER, operands);
            case "AstGreaterThanEqual" -> new Comparison(Comparison.Operator.GREATER_OR_EQUAL, operands);
            case "AstAnd" -> new Logic.Junction(false, operands);
            case "AstOr" -> new Logic.Junction(true, operands);
            case "AstNot" -> new Logic.Not(operands[0]);
            case "AstEmpty" -> new Logic.Empty(operands[0]);
            case "AstNotEmpty" -> new Logic.Not(new Logic.Empty(operands[0]));
            case "AstChoice" -> new Logic.Choice(operands[0], operands[1], operands[2]);
            case "AstConcatenation" -> new Constructors.Concatenation(operands[0], operands[1]);
            case "AstListData" -> new Constructors.ListOf(operands);
            case "AstSetData" -> new Constructors.SetOf(operands);
            default -> throw new LoadException(source.fault("not-allowed", "this form of EL is not supported"));
        };
        return operator.folded(operands);
    }

    private Evaluator[] children(Node node) {
        Evaluator[] children = new Evaluator[node.jjtGetNumChildren()];
        for (int index = 0; index < children.length; index++) {
            children[index] = node(node.jjtGetChild(index));
        }
        return children;
    }

    private Evaluator number(Node literal, boolean negated) {
        try {
            Number number = requireNonNull(Numbers.parse(literal.getImage()));
            if (literal instanceof AstFloatingPoint) {
                return Constant.fractional(number, negated);
            }
            return number instanceof Integer ? new Constant(number.longValue()) : new Constant(number);
        } catch (TransformException tooLong) {
            faults.add(source.fault("over-limit", tooLong.reason()));
            return FAULTY;
        }
    }

    private Evaluator variable(ElSyntax.Word name) {
        if (names != null && (scope == Scope.RECORD || !name.text().equals(Variable.ELEMENT))) {
            return names.resolve(source.derive(name.text(), offset -> name.start() + offset));
        }
        List<String> known = Variable.names(scope != Scope.RECORD);
        if (known.contains(name.text())) {
            return paths.start(new Variable(name.text()));
        }
        boolean afterDash = name.start() > 0 && source.text().charAt(name.start() - 1) == '-';
        String hint = afterDash
                ? "for a name with a dash, write value['first-name']"
                : "a field is value." + name.text() + ", and text is '" + name.text() + "'";
        faults.add(fault(name, "unknown-name", "unknown name " + name.text()).suggesting(name.text(), known, hint));
        return FAULTY;
    }

    private Evaluator path(Node path) {
        Evaluator target = node(path.jjtGetChild(0));
        if (depth + path.jjtGetNumChildren() > MAX_DEPTH) {
            throw syntax.tooDeep();
        }
        for (int index = 1; index < path.jjtGetNumChildren(); index++) {
            Node suffix = path.jjtGetChild(index);
            if (suffix instanceof AstMethodParameters) {
                faults.add(methodCall(path.jjtGetChild(index - 1)));
                return FAULTY;
            }
            Evaluator member = suffix instanceof AstDotSuffix
                    ? new Constant(syntax.word(suffix.getImage()).text())
                    : node(suffix.jjtGetChild(0));
            Evaluator whole = new Member(target, member).folded(target, member);
            paths.extend(target, member, placeOf(suffix), whole);
            target = whole;
        }
        return target;
    }

    /** Where the name in a suffix is written, without its quotes. */
    private SourceText placeOf(Node suffix) {
        Node name = suffix instanceof AstDotSuffix ? suffix : suffix.jjtGetChild(0);
        if (!(name instanceof AstDotSuffix || name instanceof AstString)) {
            return source;
        }
        ElSyntax.Word word = syntax.word(name.getImage());
        int quote = name instanceof AstString ? 1 : 0;
        return source.part(word.start() + quote, word.end() - quote);
    }

    private Diagnostic methodCall(Node before) {
        String message = "an expression cannot call methods";
        Diagnostic fault = before instanceof AstDotSuffix || before instanceof AstIdentifier
                ? fault(syntax.word(before.getImage()), "not-allowed", message)
                : source.fault("not-allowed", message);
        return fault.withHint("use a function, such as fn:length(value.name)");
    }

    private Evaluator map(Node map) {
        List<Evaluator> parts = new ArrayList<>();
        for (int index = 0; index < map.jjtGetNumChildren(); index++) {
            parts.addAll(List.of(children(map.jjtGetChild(index))));
        }
        Evaluator[] namesAndValues = parts.toArray(Evaluator[]::new);
        return new Constructors.MapOf(namesAndValues).folded(namesAndValues);
    }

    private Evaluator call(AstFunction call) {
        ElSyntax.Word local = syntax.word(call.getLocalName());
        ElSyntax.Word prefix = call.getPrefix().isEmpty() ? null : syntax.word(call.getPrefix());
        ElSyntax.Word name = prefix == null
                ? local
                : new ElSyntax.Word(prefix.text() + ":" + local.text(), prefix.start(), local.end());
        Node given = call.jjtGetChild(0);
        Evaluator[] arguments = children(given);
        FunctionDeclaration function = functions.find(name.text());
        if (function == null) {
            Diagnostic unknown = fault(name, "unknown-function", "unknown function " + name.text())
                    .withHint(nearFunction(name, local));
            faults.add(names == null ? unknown : names.unknownFunction(name.text(), unknown));
        } else if (call.jjtGetNumChildren() > 1) {
            faults.add(fault(name, "not-allowed", "the result of a function cannot be called"));
        } else if (!function.accepts(arguments.length)) {
            faults.add(fault(
                            name,
                            "argument-count",
                            name.text() + " takes " + function.arity() + ", not " + arguments.length)
                    .withHint(function.signature()));
        } else {
            Paths inElements = arguments.length == 0 ? paths : paths.within(arguments[0], source);
            for (int index = 0; index < arguments.length; index++) {
                Node written = given.jjtGetChild(index);
                ElSyntax.Word place = written instanceof AstString ? syntax.word(written.getImage()) : name;
                arguments[index] = argument(function, index, arguments[index], place, inElements);
            }
            return function.call(arguments);
        }
        return FAULTY;
    }

    /** Looks without the prefixes, as the prefix may be what is wrong. */
    private String nearFunction(ElSyntax.Word name, ElSyntax.Word local) {
        Map<String, String> byLocalName = new TreeMap<>();
        for (String known : functions.names()) {
            int colon = known.indexOf(':') + 1;
            boolean samePrefix = name.text().startsWith(known.substring(0, colon));
            byLocalName.merge(known.substring(colon), known, (earlier, later) -> samePrefix ? later : earlier);
        }
        String near = NearNames.find(local.text(), byLocalName.keySet());
        return near == null ? "" : "did you mean " + byLocalName.get(near) + "?";
    }

    private Evaluator argument(
            FunctionDeclaration function, int index, Evaluator given, ElSyntax.Word place, Paths inElements) {
        try {
            if (function.parameterType(index) == ElementCondition.class) {
                return elementCondition(given, place, inElements);
            }
            return function.argument(index, given);
        } catch (TransformException wrong) {
            if (given != FAULTY) {
                faults.add(fault(place, "bad-argument", wrong.reason()));
            }
        } catch (LoadException inCondition) {
            inCondition.diagnostics().forEach(faults::add);
        }
        return FAULTY;
    }

    private Evaluator elementCondition(Evaluator given, ElSyntax.Word place, Paths inElements) {
        if (given instanceof Constant constant) {
            String text = Values.text(constant.value());
            boolean verbatim = source.text().startsWith(text, place.start() + 1);
            SourceText inner = source.derive(text, offset -> verbatim ? place.start() + 1 + offset : place.start());
            Scope within = scope == Scope.RECORD ? Scope.ELEMENT : scope;
            return given == FAULTY
                    ? FAULTY
                    : ElementCondition.fixed(new ElCompiler(inner, functions, names, within, inElements).compile());
        }
        if (scope == Scope.ELEMENT_FROM_DATA) {
            // Or a record could hold a condition that calls itself without end.
            throw new TransformException(ErrorCode.BAD_ARGUMENT, "a condition from data cannot take another from data");
        }
        return ElementCondition.fromData(given, functions, names);
    }

    private Diagnostic fault(ElSyntax.Word word, String code, String message) {
        return source.fault(word.start(), word.end(), code, message);
    }
}
