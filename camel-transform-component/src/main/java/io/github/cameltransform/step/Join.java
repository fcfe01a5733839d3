package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.JoinWindow;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Secrets;
import java.time.Duration;
import java.util.List;

@StepKind(
        name = "join",
        doc =
                "[Joins](join.md) the records with those of another topic that have the same key and about the same time. Each pair gives one record, with the fields of both.")
public record Join(
        @Option(doc = "The other topic.", required = true) SourceText with,

        @Option(doc = "The most that the times of a pair may differ, either way.", fallback = "5m")
        Duration window,

        @Option(doc = "How far out of order a record may be, and still be sure to find its partners.", fallback = "1m")
        Duration grace)
        implements StepDefinition {
    public static final Duration WINDOW = Duration.ofMinutes(5);
    public static final Duration GRACE = Duration.ofMinutes(1);

    @Override
    public Step create(StepContext context) {
        if (!TopicNames.isValid(with.text())) {
            context.fault(with.fault("bad-topic", "this is not a topic name").withHint(TopicNames.RULE));
        } else if (context.secrets().areIn(with)) {
            context.fault(Secrets.misplaced(with, "a topic name"));
        }
        JoinWindow.Rules rules = new JoinWindow.Rules(with.text(), window.toMillis(), grace.toMillis());
        return new KeyedPlan(
                KeyedPlan.fingerprint("join", List.of(with.text(), window.toString())),
                true,
                with,
                Partitioning.by(JoinWindow::keyOf),
                engine -> engine.joiner(rules));
    }
}
