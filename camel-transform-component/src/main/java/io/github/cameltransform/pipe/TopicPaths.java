package io.github.cameltransform.pipe;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Secrets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths of one pipe, which all name topics of one cluster. */
final class TopicPaths {
    private static final String ROOT = "/dev/kafka/";
    private static final Pattern PATH = Pattern.compile(ROOT + "([^/]+)/(?:topics/)?([^/]*)");

    private final Faults faults;
    private final Secrets secrets;
    private @Nullable String cluster;

    TopicPaths(Secrets secrets, Faults faults) {
        this.secrets = secrets;
        this.faults = faults;
    }

    static boolean isPath(Word word) {
        return word.template().isConstant()
                && word.template().text(Constant.NO_RECORD).startsWith(ROOT);
    }

    SourceText topic(Word word) {
        SourceText text = word.text(faults);
        Matcher path = PATH.matcher(text.text());
        if (!path.matches()) {
            faults.add(text.fault("bad-topic", "this is not the path of a topic")
                    .withHint("write " + ROOT + "local/" + (TopicNames.isValid(text.text()) ? text : "NAME")));
            return SourceText.FAULTY;
        }
        if (word.template().holes().stream()
                .map(hole -> String.valueOf(hole.constant()))
                .anyMatch(value -> !secrets.mask(value).equals(value))) {
            faults.add(Secrets.misplaced(text, "a topic name"));
        }
        cluster = requireNonNullElse(cluster, path.group(1));
        if (!cluster.equals(path.group(1))) {
            faults.add(text.fault("bad-topic", "a pipe works on one cluster, and this one has named " + cluster));
        }
        return word.place().becomes(path.group(2));
    }
}
