package io.github.cameltransform.pipe;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipe.syntax.PipeLexer;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.settings.Secrets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;

/** Parses a pipe, and knows where its parts were written. */
final class PipeSyntax extends BaseErrorListener {
    private static final int MAX_BRACKETS = 100;
    private static final Set<String> CONTINUED_AFTER = Set.of("\n", "|", ">", ">>", "{", "->");
    private static final Set<String> CONTINUED_BY = Set.of("|", ">", ">>", "}");

    private final SourceText source;
    private final List<Token> tokens = new ArrayList<>();

    PipeSyntax(SourceText source) {
        this.source = source;
    }

    /** Gives each statement to the reader, and the fault of each that is malformed to the other. Says whether all were sound. */
    boolean parse(
            Secrets secrets,
            Consumer<PipeParser.StatementContext> reader,
            BiConsumer<List<Token>, LoadException> malformed) {
        List<? extends Token> all = new PipeLexer(CharStreams.fromString(source.text())).getAllTokens();
        PipeSecrets.note(all.stream().map(Token::getText).toList(), secrets);
        source.checkLength();
        joinLines(all);
        boolean sound = true;
        for (int start = 0, end; start < tokens.size(); start = end) {
            end = endOfStatement(start);
            List<Token> statement = tokens.subList(start, end);
            PipeParser parser = new PipeParser(new CommonTokenStream(new ListTokenSource(statement)));
            parser.removeErrorListeners();
            parser.addErrorListener(this);
            try {
                parser.program().statement().forEach(reader);
            } catch (LoadException wrong) {
                malformed.accept(statement, wrong);
                sound = false;
                if (statement.stream().anyMatch(PipeSyntax::mayBeUnclosedText)) {
                    break;
                }
            }
        }
        return sound;
    }

    /** The place after the line break or the semicolon that ends it. */
    private int endOfStatement(int start) {
        Deque<String> open = new ArrayDeque<>();
        for (int index = start; index < tokens.size(); index++) {
            track(text(index), open);
            if (open.isEmpty() && (text(index).equals("\n") || text(index).equals(";"))) {
                return index + 1;
            }
        }
        return tokens.size();
    }

    /** After a quote too few, code reads as text and text as code. */
    private static boolean mayBeUnclosedText(Token token) {
        return token.getText().matches("(?s)['\"](.*\n.*)?");
    }

    /** Leaves out the line breaks that cannot end a command: those in a predicate, and those beside what joins two parts. */
    private void joinLines(List<? extends Token> all) {
        Deque<String> open = new ArrayDeque<>();
        for (Token token : all) {
            String text = token.getText();
            track(text, open);
            if (open.size() > MAX_BRACKETS) {
                throw new LoadException(place(token).fault("over-limit", "the pipe is nested too deeply"));
            }
            String last = text(tokens.size() - 1);
            if (last.equals("\n") && CONTINUED_BY.contains(text)) {
                tokens.set(tokens.size() - 1, token);
            } else if (!text.equals("\n") || !(open.contains("[") || CONTINUED_AFTER.contains(last))) {
                tokens.add(token);
            }
        }
    }

    private static void track(String token, Deque<String> open) {
        switch (token) {
            case "[", "{", "(" -> open.push(token);
            case "]", "}", ")" -> open.poll();
            default -> {}
        }
    }

    private String text(int index) {
        return index < 0 || index >= tokens.size() ? "" : tokens.get(index).getText();
    }

    SourceText place(Token token) {
        return place(token, token);
    }

    SourceText place(ParserRuleContext part) {
        return place(part.getStart(), part.getStop());
    }

    /** ANTLR counts code points, and we count chars. */
    private SourceText place(Token first, Token last) {
        String text = source.text();
        return source.part(
                text.offsetByCodePoints(0, first.getStartIndex()), text.offsetByCodePoints(0, last.getStopIndex() + 1));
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
            throw new LoadException(
                    source.fault(end, end, "syntax", "the pipe ends too early").withHint(expected(tokens.size())));
        }
        int index = tokens.indexOf(token);
        // Quoted text may be a secret.
        String what = switch (token.getType()) {
            case PipeLexer.STRING, PipeLexer.LITERAL -> "text";
            case PipeLexer.NEWLINE -> "end of the line";
            default -> token.getText();
        };
        throw new LoadException(
                place(token).fault("syntax", "unexpected " + what).withHint(hint(index)));
    }

    private String hint(int index) {
        boolean inPredicate = "[".equals(innermost(index)) || "(".equals(innermost(index));
        return switch (text(index)) {
            case "'", "\"" -> "close the quotes";
            case "‘", "’", "“", "”" -> "write straight quotes";
            case "#" -> "a pipe has no comments, and #{ } works in double quotes only";
            case "\n" ->
                innermost(index).equals("{")
                        ? "put a | between commands, or a backslash where one goes on"
                        : expected(index);
            case "$" -> "write $name, and in double quotes #{$name}";
            case "=" -> inPredicate ? "did you mean ==?" : "put text with such characters in quotes";
            case "&", "and", "AND" -> inPredicate ? "did you mean &&?" : "put text with such characters in quotes";
            case "|", "or", "OR" -> inPredicate ? "did you mean ||?" : expected(index);
            case "==", "!=", ">=", "<", "<=", "~=", "&&", "||", "(" ->
                inPredicate ? expected(index) : "a predicate goes in brackets, as in [ .pages > 300 ]";
            default ->
                tokens.get(index).getType() == PipeLexer.OTHER
                        ? "put text with such characters in quotes"
                        : expected(index);
        };
    }

    private String expected(int index) {
        if (text(index - 1).equals("|")) {
            return "a command must follow the |";
        }
        return switch (innermost(index)) {
            case "[", "(" -> "a predicate is [ .field == value ], with && and || between tests";
            case "{" -> "a block is { name -> command }";
            default ->
                text(index - 1).equals("let")
                                || text(index - 2).equals("let")
                                || text(index - 1).equals("=")
                        ? "write let name = value"
                        : "";
        };
    }

    /** The bracket that is open before a token, or empty text. */
    private String innermost(int index) {
        Deque<String> open = new ArrayDeque<>();
        tokens.subList(0, index).forEach(token -> track(token.getText(), open));
        return requireNonNullElse(open.peek(), "");
    }
}
