package io.github.cameltransform.reference;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.FunctionDeclaration;
import io.github.cameltransform.reference.FunctionIndex.Listing;
import io.github.cameltransform.workbench.Ink;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Functions as a terminal shows them. */
public final class FunctionText {
    private static final int NAME_WIDTH = 28;
    private static final Pattern LINE = Pattern.compile("(.{1,76}|\\S+)(?:\\s+|$)");
    private static final Pattern AFTER_SENTENCE = Pattern.compile("(?s)(?<=\\.)\\s+\\p{Lu}.*");

    private final boolean coloured;

    public FunctionText(boolean coloured) {
        this.coloured = coloured;
    }

    /** A line for each, under its language and subject. */
    public String list(List<Listing> listings) {
        StringBuilder text = new StringBuilder();
        String heading = "";
        for (Listing listing : listings) {
            String own = languages(listing) + ": " + listing.subject();
            if (!own.equals(heading)) {
                text.append(heading.isEmpty() ? "" : "\n")
                        .append(Ink.STRONG.paint(own, coloured))
                        .append('\n');
                heading = own;
            }
            String names = String.join(", ", listing.function().names());
            String summary = AFTER_SENTENCE.matcher(doc(listing)).replaceFirst("");
            String gap = " ".repeat(Math.max(2, NAME_WIDTH - names.length()));
            text.append(("  " + Ink.NAME.paint(names, coloured) + gap + summary).stripTrailing())
                    .append('\n');
        }
        return text.toString();
    }

    /** All that is declared of each, and the names of those that are related. */
    public String describe(List<Listing> listings, List<Listing> related) {
        String others = related.stream()
                .filter(listing -> !listings.contains(listing))
                .map(listing -> listing.function().name())
                .collect(Collectors.joining(", "));
        return listings.stream().map(this::describe).collect(Collectors.joining("\n"))
                + (others.isEmpty()
                        ? ""
                        : "\n" + LINE.matcher("See also " + others).replaceAll("$1\n"));
    }

    private String describe(Listing listing) {
        FunctionDeclaration function = listing.function();
        List<String> others = function.names().subList(1, function.names().size());
        StringBuilder text = new StringBuilder(Ink.STRONG.paint(function.signature(), coloured))
                .append("  ")
                .append(Ink.FAINT.paint("[" + languages(listing) + "]", coloured))
                .append('\n');
        String doc = doc(listing) + (others.isEmpty() ? "" : " Also called " + String.join(" or ", others) + ".");
        text.append(LINE.matcher(doc.strip()).replaceAll("  $1\n"));
        for (Example example : function.declaration().examples()) {
            text.append("    ")
                    .append(Ink.NAME.paint(example.expression(), coloured))
                    .append("  is  ")
                    .append(Ink.GOOD.paint(example.result(), coloured))
                    .append('\n');
        }
        return text.toString();
    }

    private static String languages(Listing listing) {
        return String.join(", ", listing.languages());
    }

    private static String doc(Listing listing) {
        return Markdown.plain(listing.function().declaration().doc()).replaceAll("\\s*\\R\\s*", " ");
    }
}
