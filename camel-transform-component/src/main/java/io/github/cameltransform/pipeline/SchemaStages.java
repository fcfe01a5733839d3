package io.github.cameltransform.pipeline;

import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Step;
import java.util.ArrayList;
import java.util.List;

/** Topics' schemas as stages at the ends of a flow, so that a record which does not fit one follows the error policy. */
final class SchemaStages {
    private SchemaStages() {}

    static List<Stage> around(Flow flow, List<TopicSpec> topics) {
        List<Stage> stages = new ArrayList<>(flow.stages());
        if (topics.stream().allMatch(topic -> topic.schemas().arePlain())) {
            return stages;
        }
        String output = Address.topicName(flow.output());
        Step fit = record -> TopicSchemas.of(
                        topics, record.destinationTopic() != null ? record.destinationTopic() : output)
                .fit(record);
        stages.replaceAll(stage -> stage.dispatches() ? fittingDispatched(stage, fit) : stage);
        Stage last = stages.get(stages.size() - 1);
        if (!flow.endsInEffect()) {
            stages.add(new Stage("(schema after " + last.name() + ")", fit, last.errors()));
        }
        String input = Address.topicName(flow.input());
        Stage first = flow.firstStep();
        // An input may be several topics, or a pattern; without one, the calling route reads them.
        Step read = record -> {
            TopicSchemas own = TopicSchemas.of(topics, record.topicName());
            return (own.equals(TopicSchemas.NONE) ? TopicSchemas.of(topics, input) : own).read(record);
        };
        if ((input != null || flow.input() == null) && first.rows() == null) {
            stages.add(0, new Stage("(schema before " + first.name() + ")", read, first.errors()));
        }
        return stages;
    }

    /** Such a record passes no later stage. */
    private static Stage fittingDispatched(Stage stage, Step fit) {
        Step step = record -> {
            TransformRecord result = stage.step().apply(record);
            return result != null && result.isDispatched() ? fit.apply(result) : result;
        };
        return new Stage(stage.name(), step, Stage.ALWAYS, true, stage.errors(), null, null, null);
    }
}
