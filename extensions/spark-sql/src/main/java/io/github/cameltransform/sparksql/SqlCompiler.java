package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.sparksql.syntax.SqlBaseVisitor;
import io.github.cameltransform.sparksql.syntax.SqlParser.AllMembersContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.AmountContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.BinaryContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.CallContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.CastContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ChoiceContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ConjunctionContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ConstantContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ExpressionContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.GroupContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.IndexContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.IntervalOfRangeContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.IntervalOfUnitsContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.LambdaContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.MemberContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.NamedContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.NegationContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.NumberContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.OperandContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.PositionContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ReferenceContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ShiftContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.ShortCastContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.TextContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.TrimContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.TypeContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.TypedLiteralContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.UnaryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Checks a parsed expression and builds its evaluation tree. */
final class SqlCompiler extends SqlBaseVisitor<Term> {
    private static final int MAX_DEPTH = 500;

    /** Stands in for a part that has a fault. It has no type, so nothing more is said of it. */
    static final Term FAULTY = Term.of(Frame.variable(0, null), null);

    final Scope scope = new Scope();
    final Paths paths;
    private final SourceText source;
    private final Faults faults = new Faults();

    private int depth;

    private SqlCompiler(SourceText source) {
        this.source = source;
        paths = new Paths(source);
    }

    /** @param finish turns the result into what the caller wants */
    static Term compile(
            SourceText source, ExpressionContext expression, UnaryOperator<Term> finish, Consumer<FieldRead> listener) {
        SqlCompiler compiler = new SqlCompiler(source);
        Term term = compiler.at(expression, () -> finish.apply(compiler.visit(expression)));
        compiler.faults.throwIfAny();
        compiler.paths.report(listener);
        return compiler.scope.enclose(term);
    }

    @Override
    public Term visit(ParseTree tree) {
        if (++depth > MAX_DEPTH) {
            throw SqlSyntax.tooDeep(source);
        }
        Term term = at((ParserRuleContext) tree, () -> tree.accept(this));
        depth--;
        return term;
    }

    /** What would fail for every record is a fault of the part that is being built. */
    private Term at(ParserRuleContext part, Supplier<Term> build) {
        try {
            return build.get();
        } catch (TransformException wrong) {
            return report(fault(part, wrong.code().toString(), wrong.reason()));
        } catch (ArithmeticException tooLarge) {
            return report(fault(part, "out-of-range", "this is too large"));
        }
    }

    Diagnostic fault(ParserRuleContext part, String code, String message) {
        return SqlSyntax.fault(source, part.getStart(), part.getStop(), code, message);
    }

    Term report(Diagnostic fault) {
        faults.add(fault);
        return FAULTY;
    }

    List<Term> visitAll(List<? extends ParseTree> trees) {
        return trees.stream().map(this::visit).toList();
    }

    @Override
    public Term visitExpression(ExpressionContext either) {
        return junction(true, either.conjunction());
    }

    @Override
    public Term visitConjunction(ConjunctionContext both) {
        return junction(false, both.negation());
    }

    private Term junction(boolean decisive, List<? extends ParserRuleContext> operands) {
        return operands.size() == 1
                ? operands.get(0).accept(this)
                : Predicates.junction(
                        decisive, operands.stream().map(this::condition).toList());
    }

    private Term condition(ParserRuleContext part) {
        return at(part, () -> visit(part).asCondition());
    }

    @Override
    public Term visitNegation(NegationContext negation) {
        Term term = visit(negation.value());
        if (negation.predicate() != null) {
            term = new PredicateCompiler(this).compile(term, negation.predicate());
        }
        int negations = negation.NOT().size() + negation.BANG().size();
        return negations == 0 ? term : negations % 2 == 0 ? term.asCondition().named(null) : Predicates.not(term);
    }

    @Override
    public Term visitOperand(OperandContext operand) {
        return operand.primary().accept(this);
    }

    @Override
    public Term visitUnary(UnaryContext unary) {
        Term operand = visit(unary.value());
        return unary.MINUS() != null || unary.PLUS() != null
                ? SqlFunctions.call(unary.MINUS() != null ? "negative" : "positive", operand)
                : Operators.of("^", operand, Term.constant((byte) -1));
    }

    @Override
    public Term visitBinary(BinaryContext binary) {
        return Operators.of(
                binary.operator.getText().toLowerCase(Locale.ROOT), visit(binary.value(0)), visit(binary.value(1)));
    }

    @Override
    public Term visitShift(ShiftContext shift) {
        List<TerminalNode> signs = shift.LESS().isEmpty() ? shift.GREATER() : shift.LESS();
        Token first = signs.get(0).getSymbol();
        Token last = signs.get(signs.size() - 1).getSymbol();
        if (last.getStopIndex() - first.getStartIndex() >= signs.size()) {
            return report(SqlSyntax.fault(source, last, last, "syntax", "unexpected " + last.getText()));
        }
        String function =
                !shift.LESS().isEmpty() ? "shiftleft" : signs.size() == 2 ? "shiftright" : "shiftrightunsigned";
        return SqlFunctions.call(function, visit(shift.value(0)), visit(shift.value(1)));
    }

    @Override
    public Term visitNumber(NumberContext number) {
        return Term.constant(SqlLiterals.number(number.getText()));
    }

    @Override
    public Term visitText(TextContext text) {
        return Term.constant(text.STRING().stream()
                .map(part -> SqlLiterals.text(part.getText()))
                .collect(Collectors.joining()));
    }

    @Override
    public Term visitConstant(ConstantContext constant) {
        return Term.constant(constant.NULL() != null ? null : constant.TRUE() != null);
    }

    @Override
    public Term visitTypedLiteral(TypedLiteralContext literal) {
        String text = SqlLiterals.text(literal.STRING().getText());
        Kind kind = switch (literal.getStart().getText().toLowerCase(Locale.ROOT)) {
            case "x" -> Kind.BINARY;
            case "interval" -> Kind.INTERVAL;
            case "date" -> Kind.DATE;
            case "timestamp_ntz" -> Kind.TIMESTAMP_NTZ;
            default -> Kind.TIMESTAMP;
        };
        if (!kind.isTime()) {
            return Term.constant(
                    kind == Kind.BINARY ? EncodingFunctions.toBinary(text, "hex") : IntervalText.ofWords(text, false));
        }
        Term time = orSpecialTime(Term.constant(text));
        return time.node() instanceof Constant
                ? Term.constant(Casts.STRICT.cast(time.value(), SqlType.plain(kind)))
                : time.cast(Casts.STRICT, SqlType.plain(kind));
    }

    @Override
    public Term visitIntervalOfUnits(IntervalOfUnitsContext interval) {
        StringJoiner words = new StringJoiner(" ");
        for (AmountContext amount : interval.amount()) {
            String count = amount.NUMBER() != null
                    ? amount.NUMBER().getText()
                    : SqlLiterals.text(amount.STRING().getText()).trim();
            words.add(((amount.MINUS() == null ? "" : "-") + count).replace("--", ""))
                    .add(amount.UNIT().getText());
        }
        return Term.constant(IntervalText.ofWords(words.toString(), false));
    }

    @Override
    public Term visitIntervalOfRange(IntervalOfRangeContext range) {
        Interval interval =
                IntervalText.ofRange(SqlLiterals.text(range.STRING().getText()), TypeReader.range(range.UNIT()));
        return Term.constant(range.MINUS() == null ? interval : interval.negate());
    }

    @Override
    public Term visitChoice(ChoiceContext choice) {
        List<Term> results = new ArrayList<>();
        choice.branch().forEach(branch -> results.add(visit(branch.expression(1))));
        results.add(choice.otherwise == null ? Term.constant(null) : visit(choice.otherwise));
        List<ExpressionContext> tests =
                choice.branch().stream().map(branch -> branch.expression(0)).toList();
        if (choice.subject == null) {
            return Predicates.choice(tests.stream().map(this::condition).toList(), results);
        }
        return scope.once(
                visit(choice.subject),
                subject -> Predicates.choice(
                        tests.stream()
                                .map(test -> Operators.of("=", subject, visit(test)))
                                .toList(),
                        results));
    }

    @Override
    public Term visitCast(CastContext cast) {
        return cast(
                cast.expression(),
                cast.CAST().getText().equalsIgnoreCase("cast") ? Casts.STRICT : Casts.TRY,
                cast.type());
    }

    @Override
    public Term visitShortCast(ShortCastContext cast) {
        return cast(cast.primary(), Casts.STRICT, cast.type());
    }

    private Term cast(ParseTree operand, Casts mode, TypeContext type) {
        Term term = visit(operand);
        return at(type, () -> {
            SqlType target = TypeReader.read(type);
            return (target.kind().isTime() ? orSpecialTime(term) : term).cast(mode, target);
        });
    }

    private Term orSpecialTime(Term text) {
        Term special = text.value() instanceof String word ? ClockFunctions.special(word) : null;
        if (special != null) {
            scope.needFrame();
        }
        return requireNonNullElse(special, text);
    }

    @Override
    public Term visitPosition(PositionContext position) {
        return SqlFunctions.call("locate", visit(position.value(0)), visit(position.value(1)));
    }

    @Override
    public Term visitTrim(TrimContext trim) {
        String side = trim.SIDE() == null ? "both" : trim.SIDE().getText().toLowerCase(Locale.ROOT);
        Term characters = trim.characters == null ? Term.constant(" ") : visit(trim.characters);
        return SqlFunctions.call(
                side.equals("both") ? "trim" : side.equals("leading") ? "ltrim" : "rtrim",
                characters,
                visit(trim.source));
    }

    @Override
    public Term visitCall(CallContext call) {
        return new CallCompiler(this, call).compile();
    }

    @Override
    public Term visitLambda(LambdaContext lambda) {
        return scope.lambda(lambda.name(), () -> visit(lambda.expression()));
    }

    @Override
    public Term visitNamed(NamedContext named) {
        Term term = named.expression().accept(this);
        return named.name() == null
                ? term
                : term.named(SqlLiterals.name(named.name().getText()));
    }

    @Override
    public Term visitGroup(GroupContext group) {
        List<Term> parts = visitAll(group.named());
        return parts.size() == 1 ? parts.get(0) : MapAndStructFunctions.struct(parts.toArray(Term[]::new));
    }

    @Override
    public Term visitReference(ReferenceContext reference) {
        String word = reference.getText().toLowerCase(Locale.ROOT);
        if (word.equals("current_date") || word.equals("current_timestamp")) {
            scope.needFrame();
            return SqlFunctions.call(word);
        }
        String name = SqlLiterals.name(reference.getText());
        Term term = scope.reference(name);
        paths.start(term, name, scope.declaration(name), reference);
        return term;
    }

    @Override
    public Term visitMember(MemberContext member) {
        String name = member.MEMBER() != null
                ? member.MEMBER().getText().substring(1)
                : SqlLiterals.name(member.name().getText());
        return access(visit(member.primary()), Term.constant(name), member).named(name);
    }

    @Override
    public Term visitAllMembers(AllMembersContext members) {
        return refuseStar(members);
    }

    Term refuseStar(ParserRuleContext part) {
        return report(fault(
                part, "not-allowed", "* stands only for the one argument of struct, or for all the fields in select"));
    }

    @Override
    public Term visitIndex(IndexContext index) {
        Term key = visit(index.expression());
        return access(visit(index.primary()), key, index).named(key.value() instanceof String name ? name : null);
    }

    private Term access(Term target, Term key, ParserRuleContext written) {
        Term whole = Term.of(new Access(target.node(), key.node()).folded(target.node(), key.node()), null);
        paths.extend(target, key, written, whole);
        return whole;
    }
}
