package io.github.cameltransform.expression;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reference of a language's functions, from their declarations. */
public final class FunctionReference {
    private FunctionReference() {}

    /** A heading and a table for each subject, in Markdown. */
    public static String markdown(Functions functions) {
        StringBuilder page = new StringBuilder();
        for (Class<?> subject : functions.subjects()) {
            String words = subject.getSimpleName().replace("Functions", "").replaceAll("(?<=.)[A-Z]", " $0");
            page.append("\n## ")
                    .append(words.charAt(0))
                    .append(words.substring(1).toLowerCase(Locale.ROOT));
            page.append("\n| function | what it gives | example |\n| --- | --- | --- |\n");
            functions.all().stream()
                    .filter(function -> function.subject() == subject)
                    .forEach(function -> page.append(row(function)));
        }
        return page.toString();
    }

    private static String row(FunctionDeclaration function) {
        String others = function.names().stream()
                .skip(1)
                .map(name -> ", `" + name + "`")
                .collect(Collectors.joining());
        String examples = Stream.of(function.declaration().examples())
                .map(example -> "`" + example.expression() + "` is `" + example.result() + "`")
                .collect(Collectors.joining("<br>"));
        return Stream.of(
                        "`" + function.signature() + "`" + others,
                        function.declaration().doc(),
                        examples)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
