package io.github.cameltransform.expression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reference of a language's functions, from their declarations. */
public final class FunctionReference {
    private FunctionReference() {}

    /** The functions under their headings, which come from the names of their classes. */
    public static Map<String, List<FunctionDeclaration>> bySubject(Functions functions) {
        Map<String, List<FunctionDeclaration>> subjects = new LinkedHashMap<>();
        List<FunctionDeclaration> all = functions.all();
        for (Class<?> subject : functions.subjects()) {
            String words =
                    subject.getSimpleName().replaceFirst("(?<=.)Functions", "").replaceAll("(?<=[a-z0-9])[A-Z]", " $0");
            all.stream()
                    .filter(function -> function.subject() == subject)
                    .forEach(
                            subjects.computeIfAbsent(
                                    words.charAt(0) + words.substring(1).toLowerCase(Locale.ROOT),
                                    _ -> new ArrayList<>())::add);
        }
        return subjects;
    }

    /** A heading and a table for each subject, in Markdown. */
    public static String markdown(Functions functions) {
        StringBuilder page = new StringBuilder();
        bySubject(functions).forEach((subject, members) -> {
            page.append("\n## ").append(subject);
            page.append("\n| function | what it gives | example |\n| --- | --- | --- |\n");
            members.forEach(function -> page.append(row(function)));
        });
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
