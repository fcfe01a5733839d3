package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/**
 * Where Spark gives a value, we must give it too, with its type; where Spark fails on the data, so must we. What Spark
 * refuses for its types alone we may accept, as we have no schema. -Dseed gives other expressions.
 */
class DifferentialIT {
    private static final String REFUSED = "refused";
    private static final String FAILED = "failed";
    private static final String NULL = "null";

    /** Spark takes minutes, so its answers are kept until the next clean build. */
    private static final Path ANSWERS = Path.of("target/answers.properties");

    @Test
    void weAnswerAsSparkDoes() throws IOException {
        String json = Expressions.lines("record.json").get(0);
        Set<String> expressions = new LinkedHashSet<>(Expressions.lines("expressions.txt"));
        expressions.addAll(new Expressions(Long.getLong("seed", 1)).generate());
        Properties answers = ask(json, expressions);
        TransformRecord record = new TransformRecord(RecordParts.ofValue(Json.parse(json), null));
        List<String> differences = new ArrayList<>();
        List<String> accepted = new ArrayList<>();
        List<String> known = new ArrayList<>();
        Pattern explained =
                Pattern.compile(String.join("|", Expressions.lines("known-differences.txt")), Pattern.DOTALL);
        for (String expression : expressions) {
            String theirs = answers.getProperty(expression);
            String ours = evaluate(expression, record);
            String both = expression + " ~ Spark: " + theirs + " ~ ours: " + ours;
            if (!agree(theirs, ours)) {
                (theirs.equals(REFUSED) ? accepted : explained.matcher(both).find() ? known : differences).add(both);
            }
        }
        Files.write(Path.of("target/accepted.txt"), String.join("\n", accepted).getBytes(UTF_8));
        Files.write(Path.of("target/known.txt"), String.join("\n", known).getBytes(UTF_8));
        Files.write(
                Path.of("target/differences.txt"),
                String.join("\n", differences).getBytes(UTF_8));
        long refused = expressions.stream()
                .filter(expression -> answers.get(expression).equals(REFUSED))
                .count();
        System.out.printf(
                "%d expressions; Spark refuses %d, of which we accept %d; %d differ for a known reason, and %d for none%n",
                expressions.size(), refused, accepted.size(), known.size(), differences.size());
        assertThat(differences).isEmpty();
    }

    /** Without a schema, the type of a NULL inside a value is not known. */
    private static boolean agree(String theirs, String ours) {
        if (ours.startsWith(FAILED)) {
            return theirs.equals(FAILED) || theirs.equals(REFUSED);
        }
        return theirs.matches(Pattern.quote(ours).replace("void", "\\E.+\\Q"));
    }

    private static String query(String expression) {
        return "coalesce(CAST((" + expression + ") AS STRING) || ' is ' || typeof(" + expression + "), '" + NULL + "')";
    }

    private static String evaluate(String expression, TransformRecord record) {
        try {
            return (String) new SparkSql()
                    .formula(SourceText.of("expression", query(expression)))
                    .evaluate(record);
        } catch (LoadException | TransformException failure) {
            return FAILED + ": " + failure.getMessage().lines().findFirst().orElse("");
        }
    }

    private static Properties ask(String json, Set<String> expressions) throws IOException {
        Properties answers = new Properties();
        if (Files.exists(ANSWERS)) {
            answers.load(new StringReader(Files.readString(ANSWERS)));
        }
        if (!json.equals(answers.put("", json))) {
            answers.keySet().retainAll(Set.of(""));
        }
        if (!answers.keySet().containsAll(expressions)) {
            try (SparkSession spark = Spark.start();
                    OutputStream file = Files.newOutputStream(ANSWERS)) {
                var read = spark.read().json(spark.createDataset(List.of(json), Encoders.STRING()));
                // On local rows, Spark evaluates while it plans, and starts no job.
                Dataset<?> record = spark.createDataFrame(read.collectAsList(), read.schema());
                expressions.forEach(expression -> answers.computeIfAbsent(expression, _ -> ask(record, expression)));
                answers.store(file, null);
            }
        }
        return answers;
    }

    private static String ask(Dataset<?> record, String expression) {
        try {
            return record.selectExpr(query(expression)).collectAsList().get(0).getString(0);
        } catch (Exception | AssertionError failure) {
            return failure instanceof AnalysisException ? REFUSED : FAILED;
        }
    }
}
