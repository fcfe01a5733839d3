package io.github.cameltransform.workbench;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Outcomes in the XML that CI servers read, with a suite for each file. */
public final class JUnitReport {
    private JUnitReport() {}

    public static String render(List<Outcome> outcomes) {
        Markup xml = new Markup().add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        totals(xml.add("<testsuites"), outcomes);
        outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::file, LinkedHashMap::new, Collectors.toList()))
                .forEach((file, cases) -> {
                    totals(xml.add("  <testsuite name=\"{}\"", file), cases);
                    cases.forEach(outcome -> testCase(xml, outcome));
                    xml.add("  </testsuite>\n");
                });
        return xml.add("</testsuites>\n").toString();
    }

    private static void totals(Markup xml, List<Outcome> outcomes) {
        xml.add(
                " tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{}\">\n",
                outcomes.size(),
                Outcome.count(outcomes, Outcome.Kind.FAILED),
                Outcome.count(outcomes, Outcome.Kind.BROKEN),
                seconds(outcomes.stream().map(Outcome::time).reduce(Duration.ZERO, Duration::plus)));
    }

    private static void testCase(Markup xml, Outcome outcome) {
        xml.add(
                "    <testcase name=\"{}\" classname=\"{}\" file=\"{}\" line=\"{}\" time=\"{}\"",
                outcome.name(),
                outcome.file(),
                outcome.file(),
                outcome.line(),
                seconds(outcome.time()));
        if (outcome.kind() == Outcome.Kind.PASSED) {
            xml.add("/>\n");
            return;
        }
        String element = outcome.kind() == Outcome.Kind.FAILED ? "failure" : "error";
        xml.add(
                ">\n      <{} message=\"{}\">{}</{}>\n    </testcase>\n",
                element,
                outcome.lines().get(0).text(),
                outcome.lines().stream().map(Line::text).collect(Collectors.joining("\n")),
                element);
    }

    private static BigDecimal seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3);
    }
}
