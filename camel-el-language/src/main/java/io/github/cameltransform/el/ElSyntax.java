package io.github.cameltransform.el;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.el.parser.AstDynamicExpression;
import org.apache.el.parser.ELParser;
import org.apache.el.parser.ELParserConstants;
import org.apache.el.parser.ELParserTokenManager;
import org.apache.el.parser.Node;
import org.apache.el.parser.ParseException;
import org.apache.el.parser.SimpleCharStream;
import org.apache.el.parser.Token;
import org.apache.el.parser.TokenMgrError;
import org.jspecify.annotations.Nullable;

/**
 * Parses with Tomcat's parser, whose nodes have no positions and which refuses Java keywords as names. We hand it a
 * numbered stand-in for each name and string: the number leads back to the word and its place, and is never a keyword.
 */
final class ElSyntax {

    private static final int MAX_BRACKETS = 100;
    private static final String OPENING = "${";

    /** A name, or the content of a string, and where it was written. */
    record Word(String text, int start, int end) {}

    private final SourceText source;
    private final List<Word> words = new ArrayList<>();
    private final IdentityHashMap<Token, Word> written = new IdentityHashMap<>();
    private final Node root;

    /** The parser reads the second text, which differs from the source inside names only. */
    ElSyntax(SourceText source, String lexed) {
        this.source = source;
        if (source.text().isBlank()) {
            throw new LoadException(source.fault("syntax", "the expression is empty"));
        }
        source.checkLength();
        try {
            Node whole = new ELParser(new Tokens(lexed)).CompositeExpression();
            root = ((AstDynamicExpression) whole.jjtGetChild(0)).jjtGetChild(0);
        } catch (ParseException wrong) {
            throw unexpected(wrong.currentToken, wrong.currentToken.next);
        } catch (TokenMgrError | StackOverflowError tooDeep) {
            throw tooDeep();
        }
    }

    Node root() {
        return root;
    }

    /** The word behind a node's image. */
    Word word(String standIn) {
        return words.get(Integer.parseInt(standIn.replace("'", "").substring(1)));
    }

    LoadException tooDeep() {
        return new LoadException(source.fault("over-limit", "the expression is nested too deeply"));
    }

    private LoadException unexpected(Token before, Token token) {
        Word word = requireNonNull(written.get(token));
        if (word.start >= source.text().length()) {
            int end = source.text().stripTrailing().length();
            return new LoadException(source.fault(end, end, "syntax", "the expression ends too early"));
        }
        String text = word.text;
        String hint = "";
        if (token.kind == ELParserConstants.ILLEGAL_CHARACTER && (text.equals("'") || text.equals("\""))) {
            hint = "close the string; in it, write a backslash as \\\\";
        } else if (before.kind == ELParserConstants.DOT && Character.isLetter(text.charAt(0))) {
            hint = "it is a reserved word; write ['" + text + "']";
        } else if (text.equals("{") && "$#".contains(requireNonNull(written.get(before)).text)) {
            hint = "write the expression without ${ }";
        } else if (text.equals("&") || text.equals("|")) {
            hint = "did you mean " + text.repeat(2) + "?";
        } else if (Set.of("AND", "OR", "NOT").contains(text)) {
            hint = "did you mean " + text.toLowerCase(Locale.ROOT) + "?";
        }
        return new LoadException(source.fault(word.start, word.end, "syntax", "unexpected " + text)
                .withHint(hint));
    }

    private final class Tokens extends ELParserTokenManager {
        private final String closed;
        private int brackets;
        private int braces;
        private @Nullable Token previous;

        /** Where the last token ended. Only white space lies between tokens, so each is found from there. */
        private int position = -OPENING.length();

        Tokens(String lexed) {
            super(new SimpleCharStream(new StringReader(OPENING + lexed + "}")));
            closed = lexed + "}";
        }

        @Override
        public Token getNextToken() {
            Token token = super.getNextToken();
            int start = position < 0 ? position : closed.indexOf(token.image, position);
            position = start + token.image.length();
            if (token.kind == IDENTIFIER) {
                token.image = source.text().substring(start, position);
            }
            written.put(token, new Word(token.image, start, position));
            check(token, start);
            if (token.kind == IDENTIFIER) {
                token.image = standIn(token.image, start);
            } else if (token.kind == STRING_LITERAL) {
                String content = token.image.substring(1, token.image.length() - 1);
                token.image = "'" + standIn(content.replaceAll("\\\\(.)", "$1"), start) + "'";
            }
            previous = token;
            return token;
        }

        private String standIn(String text, int start) {
            words.add(new Word(text, start, position));
            return "_" + (words.size() - 1);
        }

        private void check(Token token, int start) {
            switch (token.kind) {
                case LPAREN, LBRACK -> brackets++;
                case RPAREN, RBRACK -> brackets--;
                case START_SET_OR_MAP -> braces++;
                case RBRACE -> {
                    if (--braces < 0 && start < source.text().length()) {
                        throw unexpected(requireNonNull(previous), token);
                    }
                }
                case ASSIGN -> throw refused(start, "an expression cannot assign", "to compare, write ==");
                case ARROW -> throw refused(start, "there are no lambdas", "fn:filter takes its condition as text");
                case SEMICOLON -> throw refused(start, "only one expression is allowed", "");
                default -> {}
            }
            if (brackets + braces > MAX_BRACKETS) {
                throw tooDeep();
            }
        }

        private LoadException refused(int start, String message, String hint) {
            return new LoadException(
                    source.fault(start, position, "not-allowed", message).withHint(hint));
        }
    }
}
