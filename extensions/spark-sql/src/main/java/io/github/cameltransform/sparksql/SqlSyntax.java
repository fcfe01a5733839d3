package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.sparksql.syntax.SqlLexer;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/** Parses, and explains what is not a scalar expression. */
final class SqlSyntax extends BaseErrorListener {

    private static final int MAX_BRACKETS = 100;

    /** The tokens that can follow a name, and are not likely to start an operand. */
    private static final Pattern AFTER_NAME =
            Pattern.compile("<eof>|[)\\[\\],*/%<>=&|^:].*|![=<>]|\\.\\D.*|is|in|between|[ir]?like|and|or|as|then");

    private final SourceText source;
    private final List<Token> tokens;

    private SqlSyntax(SourceText source, List<Token> tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    static <T> T parse(SourceText source, Function<SqlParser, T> rule) {
        source.checkLength();
        try {
            CommonTokenStream stream = new CommonTokenStream(lexer(source.text()));
            stream.fill();
            SqlSyntax syntax = new SqlSyntax(
                    source,
                    stream.getTokens().stream()
                            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                            .toList());
            syntax.markNames();
            syntax.check();
            SqlParser parser = new SqlParser(stream);
            parser.removeErrorListeners();
            parser.addErrorListener(syntax);
            return rule.apply(parser);
        } catch (StackOverflowError tooDeep) {
            throw tooDeep(source);
        }
    }

    static SqlLexer lexer(String text) {
        return new SqlLexer(CharStreams.fromString(text));
    }

    static LoadException tooDeep(SourceText source) {
        return new LoadException(source.fault("over-limit", "the expression is nested too deeply"));
    }

    /** A fault from the start of one token to the end of another. ANTLR counts code points, and we count chars. */
    static Diagnostic fault(SourceText source, Token first, Token last, String code, String message) {
        return place(source, first, last).fault(code, message);
    }

    static SourceText place(SourceText source, Token first, Token last) {
        String text = source.text();
        return source.part(
                text.offsetByCodePoints(0, first.getStartIndex()), text.offsetByCodePoints(0, last.getStopIndex() + 1));
    }

    /** Makes words of the keywords that name a field here, which shows in what follows them. */
    private void markNames() {
        for (int index = 0; index < tokens.size() - 1; index++) {
            int type = tokens.get(index).getType();
            boolean isName = type == SqlLexer.CAST
                    ? !text(index + 1).equals("(")
                    : ((type == SqlLexer.CASE || type == SqlLexer.WHEN) && isFollowedLikeName(index));
            if (isName) {
                ((WritableToken) tokens.get(index)).setType(SqlLexer.WORD);
            }
        }
    }

    private boolean isFollowedLikeName(int index) {
        return AFTER_NAME.matcher(text(index + 1)).matches()
                && !(text(index + 1).endsWith("like") && text(index + 2).equals("("));
    }

    /** These are known by their tokens, so the grammar needs no rule for what it would only refuse. */
    private void check() {
        if (tokens.size() == 1) {
            throw new LoadException(source.fault("syntax", "the expression is empty"));
        }
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < tokens.size() - 1; index++) {
            Token token = tokens.get(index);
            String word = text(index);
            if (token.getType() == SqlLexer.OPEN || token.getType() == SqlLexer.OPEN_INDEX) {
                open.push(index);
                if (open.size() > MAX_BRACKETS) {
                    throw tooDeep(source);
                }
            } else if (token.getType() == SqlLexer.CLOSE || token.getType() == SqlLexer.CLOSE_INDEX) {
                int function = requireNonNullElse(open.poll(), 0) - 1;
                if (text(index + 1).equals("over") && function >= 0) {
                    throw refused(tokens.get(function), text(function) + "(...) OVER is a window");
                }
            } else if (startsQuery(index)) {
                throw refused(token, word.toUpperCase(Locale.ROOT) + " starts a subquery");
            }
        }
        for (int index = 0; index < tokens.size() - 1; index++) {
            String kind = text(index + 1).equals("(") && !text(index - 1).endsWith("like")
                    ? OtherFunctions.kind(text(index))
                    : null;
            if (kind != null) {
                throw refused(tokens.get(index), text(index) + " is " + kind);
            }
        }
    }

    /** A field may be called select, too. */
    private boolean startsQuery(int index) {
        boolean beforeOperand = Set.of(SqlLexer.WORD, SqlLexer.QUOTED, SqlLexer.NUMBER, SqlLexer.STRING, SqlLexer.OPEN)
                .contains(tokens.get(index + 1).getType());
        boolean isSelect = text(index).equals("select") && (text(index + 1).equals("*") || !isFollowedLikeName(index));
        return (index == 0 || text(index - 1).equals("("))
                && (isSelect
                        || (beforeOperand && Set.of("with", "values", "table").contains(text(index))));
    }

    private String text(int index) {
        return index < 0 ? "" : tokens.get(index).getText().toLowerCase(Locale.ROOT);
    }

    private LoadException refused(Token token, String what) {
        return new LoadException(
                fault(source, token, token, "not-allowed", what + ", and an expression sees one record at a time"));
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> parser,
            Object offending,
            int line,
            int column,
            String message,
            RecognitionException cause) {
        Token token = (Token) offending;
        if (token.getType() == Token.EOF) {
            int end = source.text().stripTrailing().length();
            throw new LoadException(source.fault(end, end, "syntax", "the expression ends too early"));
        }
        // A string is not quoted, as it may be a parameter's value.
        String what = token.getType() == SqlLexer.STRING ? "string" : token.getText();
        throw new LoadException(
                fault(source, token, token, "syntax", "unexpected " + what).withHint(hint(tokens.indexOf(token))));
    }

    private String hint(int index) {
        if (text(0).equals("where")) {
            return "write the condition without WHERE";
        }
        return switch (text(index)) {
            case "'", "\"" -> "close the string; in it, write a backslash as \\\\";
            case "`" -> "close the name";
            case "*" -> text(index - 1).equals("/") ? "close the comment; a /* inside it needs a */ of its own" : "";
            case ">" -> text(index - 1).equals("=") ? "give the arguments in order, without names" : "";
            case "&" -> "did you mean AND?";
            case "‘", "’", "“", "”" -> "write straight quotes";
            case "?" -> "write if(condition, a, b)";
            case ":" -> text(index - 1).equals("fn") ? "fn: functions belong to el" : "";
            case "as" -> "only select gives a result a name";
            default ->
                tokens.get(index).getType() == SqlLexer.WORD
                                && index > 0
                                && tokens.get(index - 1).getType() == SqlLexer.WORD
                        ? "put a name with spaces in backticks"
                        : "";
        };
    }
}
