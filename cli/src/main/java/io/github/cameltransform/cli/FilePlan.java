package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.settings.Address;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * A flow, and the files that stand in for its input and output. Null is the standard stream.
 *
 * @param sendsTo the endpoint that gets the results in place of a file, if any
 * @param topicName the topic that records seem to come from, so that a condition on it can be tried on a sample
 */
record FilePlan(
        Flow flow,
        @Nullable Path input,
        LineFormat reads,
        @Nullable Path output,
        LineFormat writes,
        Topics topics,
        @Nullable Address sendsTo,
        boolean readsTopicFile,
        @Nullable String topicName) {
    /** Where a record with a destination goes. With none, it stays with the others. */
    enum Topics {
        NONE,
        FILES,
        KAFKA
    }

    /** Plans every flow, in order, or throws a {@code LoadException}. */
    static List<FilePlan> of(Pipeline pipeline, FileOptions options, CamelContext context) {
        Faults faults = pipeline.secrets().faults();
        List<Flow> flows = join(pipeline.flows(), options);

        List<FilePlan> plans = new ArrayList<>();
        for (Flow flow : flows) {
            boolean first = plans.isEmpty();
            boolean last = plans.size() == flows.size() - 1;
            Path input = first && options.input != null ? options.input : options.topicFile(flow.input());
            boolean named = options.output != null && (last || (flow.output() == null && !flow.endsInEffect()));
            Path output = named ? options.output : options.topicFile(flow.output());
            LineFormat writes = named || output == null
                    ? options.outputFormat(pipeline)
                    : options.outputFormat(pipeline.flows().stream()
                            .anyMatch(part -> requireNonNull(flow.output()).isSameAs(part.output())
                                    && pipeline.enveloping().contains(part.place())));
            checkInputs(flow, first, options, faults);
            if (!first && input == null && values(flow) == null) {
                faults.add(flow.place()
                        .fault(
                                "several-inputs",
                                "this step starts from a second input, and --input can stand in for one only")
                        .withHint("name topics as inputs, and give --topics DIR"));
            }
            plans.add(new FilePlan(
                    flow,
                    input,
                    inputFormat(flow, options),
                    output,
                    writes,
                    options.topics != null ? Topics.FILES : Topics.NONE,
                    null,
                    input != null && !input.equals(options.input),
                    topicOf(flow)));
            checkDeadLetters(flow, options, new Endpoints(context, pipeline, faults), faults);
        }
        faults.throwIfAny();
        return plans;
    }

    /** Plans the flows that no topic or endpoint feeds, for a run whose topics are Kafka's. */
    static List<FilePlan> toKafka(Pipeline pipeline, FileOptions options, Faults faults) {
        List<FilePlan> plans = new ArrayList<>();
        for (int index = 0; index < pipeline.flows().size(); index++) {
            Flow flow = pipeline.flows().get(index);
            if (values(flow) != null || (index == 0 && (options.input != null || flow.input() == null))) {
                checkInputs(flow, index == 0, options, faults);
                Address sendsTo = index == pipeline.flows().size() - 1 && options.output != null ? null : flow.output();
                plans.add(new FilePlan(
                        flow,
                        index == 0 ? options.input : null,
                        inputFormat(flow, options),
                        options.output,
                        options.outputFormat(pipeline),
                        Topics.KAFKA,
                        sendsTo,
                        false,
                        topicOf(flow)));
            }
        }
        return plans;
    }

    private static void checkInputs(Flow flow, boolean first, FileOptions options, Faults faults) {
        if (first && options.input != null && values(flow) != null) {
            faults.add(requireNonNull(flow.input())
                    .source()
                    .fault("several-inputs", "this makes records of its own, so --input has nothing to stand in for"));
        }
        if (flow.withoutHandOver().stages().stream().skip(1).anyMatch(stage -> stage.rows() != null)) {
            faults.add(flow.place()
                    .fault("several-inputs", "a later step cuts messages into rows, and must read them from a file")
                    .withHint("link the steps with a topic, and give --topics DIR"));
        }
        for (Stage.Keyed keyed : flow.keyed()) {
            SourceText right = keyed.plan().joined();
            if (right != null && options.topics == null) {
                faults.add(right.fault("several-inputs", "a join reads two topics")
                        .withHint("give --topics DIR, or give --kafka and read the left input from a topic too"));
            } else if (right != null && !options.envelope) {
                faults.add(right.fault("missing-option", "a join needs keys, and a line has one only in an envelope")
                        .withHint("give --envelope"));
            }
        }
    }

    /** The stored values that this plan reads, if they are written in the pipeline. A join's right input never is. */
    @Nullable
    List<?> values() {
        return readsTopicFile ? null : values(flow);
    }

    private static @Nullable List<?> values(Flow flow) {
        return flow.input() == null ? null : flow.input().values();
    }

    private static LineFormat inputFormat(Flow flow, FileOptions options) {
        return values(flow) == null ? options.inputFormat() : LineFormat.VALUE;
    }

    /** The plans that read the right inputs of the flow's joins. */
    List<FilePlan> rightInputs(FileOptions options) {
        return flow.joinedTopics().stream()
                .map(topic -> new FilePlan(
                        flow,
                        options.topicFile(topic),
                        options.inputFormat(),
                        output,
                        writes,
                        topics,
                        sendsTo,
                        true,
                        topic))
                .toList();
    }

    /** How its input holds rows. The right input of a join passes no step that would want any. */
    @Nullable
    RowFormat rows() {
        return readsTopicFile && !Objects.equals(topicName, topicOf(flow)) ? null : flow.rows();
    }

    /** Whether results without a destination go nowhere. */
    boolean discards() {
        return output == null && flow.endsInEffect();
    }

    /** The endpoints that such a flow sends its results and dead letters to. */
    Map<Address, Endpoint> endpoints(FileOptions options, Endpoints endpoints) {
        Map<Address, Endpoint> used = new LinkedHashMap<>();
        if (sendsTo != null) {
            used.put(sendsTo, endpoints.endpoint(sendsTo));
        }
        // A file that stands in for a URI has no dead-letter topic of that URI's.
        Address input = topicName() == null ? null : flow.input();
        for (ErrorPolicy policy : flow.policies()) {
            if (policy.onFailure() == OnFailure.DEAD_LETTER && options.errors == null) {
                Endpoint endpoint = endpoints.deadLetters(policy, input);
                Address destination = policy.deadLetters(input);
                if (destination != null) {
                    used.put(destination, endpoint);
                }
            }
        }
        return used;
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
                endpoints.endpoint(destination);
            } else {
                faults.add(policy.place()
                        .fault("missing-option", "dead letters have nowhere to go")
                        .withHint("give --errors FILE, or an endpoint URI as errors.destination"));
            }
        }
    }

    FilePlan reading(LineFormat format) {
        return new FilePlan(flow, input, format, output, writes, topics, sendsTo, readsTopicFile, topicName);
    }

    /** The record on a line. One from a topic's file has arrived there, whatever its envelope says of its way. */
    TransformRecord read(@Nullable Object stored) {
        TransformRecord record = reads.read(stored, topicName);
        return readsTopicFile && reads == LineFormat.ENVELOPE
                ? record.withTopicName(topicName).withDestinationTopic(null)
                : record;
    }

    private static @Nullable String topicOf(Flow flow) {
        return flow.input() != null && flow.input().isTopic() ? flow.input().text() : null;
    }
}
