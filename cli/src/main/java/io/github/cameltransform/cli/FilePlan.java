package io.github.cameltransform.cli;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.pipeline.Address;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.Endpoints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * A flow, and the files that stand in for its input and output. Null is the standard stream.
 *
 * @param topicFiles whether a record with a destination goes to that topic's file
 */
record FilePlan(
        Flow flow,
        @Nullable Path input,
        LineFormat reads,
        @Nullable Path output,
        LineFormat writes,
        boolean topicFiles,
        boolean readsTopicFile) {

    /** Plans every flow, in order, or throws a {@code LoadException}. */
    static List<FilePlan> of(Pipeline pipeline, FileOptions options, CamelContext context) {
        Faults faults = new Faults();
        List<Flow> flows = join(pipeline.flows(), options);
        LineFormat writes = options.outputFormat(pipeline);
        List<FilePlan> plans = new ArrayList<>();
        for (Flow flow : flows) {
            boolean first = plans.isEmpty();
            boolean last = plans.size() == flows.size() - 1;
            Path input = first && options.input != null ? options.input : options.topicFile(flow.input());
            Path output = last && options.output != null ? options.output : options.topicFile(flow.output());
            if (!first && input == null) {
                faults.add(flow.place()
                        .fault(
                                "several-inputs",
                                "this step starts from a second input, and --input can stand in for one only")
                        .withHint("name topics as inputs, and give --topics DIR"));
            }
            plans.add(new FilePlan(
                    flow,
                    input,
                    options.inputFormat(),
                    output,
                    writes,
                    options.topics != null,
                    input != null && !input.equals(options.input)));
            checkDeadLetters(flow, options, new Endpoints(context, faults), faults);
        }
        faults.throwIfAny();
        return plans;
    }

    /** Where one flow feeds the next and no file stands for the link, records pass straight on. */
    private static List<Flow> join(List<Flow> flows, FileOptions options) {
        List<Flow> joined = new ArrayList<>();
        for (Flow flow : flows) {
            Flow before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            Address link = flow.input();
            if (before == null || link == null || !link.isSameAs(before.output()) || options.topicFile(link) != null) {
                joined.add(flow);
                continue;
            }
            List<Stage> stages = new ArrayList<>(before.stages());
            stages.addAll(flow.stages());
            joined.set(joined.size() - 1, new Flow(before.place(), before.input(), stages, flow.output()));
        }
        return joined;
    }

    private static void checkDeadLetters(Flow flow, FileOptions options, Endpoints endpoints, Faults faults) {
        for (ErrorPolicy policy : flow.policies()) {
            Address destination = policy.deadLetters(flow.input());
            if (policy.onFailure() != OnFailure.DEAD_LETTER
                    || options.errors != null
                    || options.topicFile(destination) != null) {
                continue;
            }
            if (destination != null && !destination.isTopic()) {
                endpoints.uri(destination);
            } else {
                faults.add(policy.place()
                        .fault("missing-option", "dead letters have nowhere to go")
                        .withHint("give --errors FILE, or an endpoint URI as errors.destination"));
            }
        }
    }

    FilePlan reading(LineFormat format) {
        return new FilePlan(flow, input, format, output, writes, topicFiles, readsTopicFile);
    }

    /** The record on a line. One from a topic's file has arrived there, whatever its envelope says of its way. */
    TransformRecord read(@Nullable Object stored, @Nullable String topic) {
        TransformRecord record = reads.read(stored, topic);
        return readsTopicFile && reads == LineFormat.ENVELOPE
                ? record.withTopicName(topic).withDestinationTopic(null)
                : record;
    }

    /** The topic that records seem to come from, so that a condition on it can be tried on a sample. */
    @Nullable
    String topicName() {
        return flow.input() != null && flow.input().isTopic() ? flow.input().text() : null;
    }
}
