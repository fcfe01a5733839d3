package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.group.Reducer;
import io.github.cameltransform.route.Groups;
import io.github.cameltransform.route.Transform;
import org.apache.camel.Message;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyed steps behind a source that is not a topic. */
class KeyedDeliveryIT extends KeyedTestSupport {
    private static final String COUNT = "{type: count, configuration: {by: value.k}}";
    private static final String DEDUPLICATE = "{type: deduplicate, configuration: {fields: [k, value.n]}}";

    private static String failingAt(String condition, String errors) {
        return "{type: compute, " + errors + "configuration: {when: '" + condition
                + "', fields: [{name: value.x, expression: value.none, optional: false}]}}";
    }

    @Test
    void aGroupWhoseSendFailsIsSentLaterAndItsSenderIsTold() throws Exception {
        start(SUM_OF_THREE);
        sendNumbers(1, 2);
        outputFails = true;
        assertThat(failureOf("{\"k\":\"a\",\"n\":3}")).contains("the group is saved, and will be sent again");
        sendNumbers(4, 5);
        failureOf("{\"k\":\"a\",\"n\":6}");
        start(SUM_OF_THREE);
        outputFails = false;
        await().untilAsserted(() -> assertThat(bodies()).containsExactly("{\"sum\":6}", "{\"sum\":15}"));
        assertThat(results)
                .extracting(result -> result.getHeader(TransformConstants.RESULT_ID))
                .doesNotContainNull()
                .doesNotHaveDuplicates();
    }

    @Test
    void camelsRedeliveryDoesNotCountARecordTwice() throws Exception {
        startWith(pipeline("", SUM_OF_THREE), routes -> {
            routes.errorHandler(routes.defaultErrorHandler()
                    .maximumRedeliveries(1)
                    .redeliveryDelay(0)
                    .onRedelivery(_ -> outputFails = false));
            routes.from("direct:in").to("transform:bean:steps");
        });
        outputFails = true;
        sendNumbers(1, 2, 3, 4, 5, 6);
        assertThat(bodies()).containsExactly("{\"sum\":6}", "{\"sum\":15}");
    }

    @Test
    void aGroupStaysOpenIfALaterStepFailsWithoutAPolicy() throws Exception {
        start(SUM_OF_THREE, failingAt("value.sum == 6", ""));
        sendNumbers(1, 2);
        assertThat(failureOf("{\"k\":\"a\",\"n\":3}")).startsWith("step \"compute-2\"");
        start("{type: flatten}", SUM_OF_THREE);
        sendNumbers(3);
        assertThat(bodies()).containsExactly("{\"sum\":6}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReleasedGroupIsItsOwnDeadLetterAndAFailedRecordIsNotCounted(boolean fuse) throws Exception {
        startWith(
                pipeline(
                        "fuse: " + fuse
                                + ", errors: {on-failure: dead-letter, destination: 'direct:dead', retries: 2}, ",
                        DEDUPLICATE,
                        failingAt("value.bad", ""),
                        SUM_OF_THREE,
                        failingAt("value.sum == 6", ""),
                        "{type: count}",
                        failingAt("value.count == 2", "")),
                routes -> routes.from("direct:in").to("transform:bean:steps"));
        send("{\"k\":\"a\",\"n\":1,\"bad\":true}");
        sendNumbers(1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
        assertThat(bodies()).containsExactly("{\"count\":1}");
        assertThat(deadLetters)
                .extracting(Message::getBody)
                .containsExactly("{\"k\":\"a\",\"n\":1,\"bad\":true}", "{\"sum\":6}", "{\"sum\":24}", "{\"sum\":33}");
    }

    @Test
    void aRecordWithAKnownIdIsNotCountedAgain() throws Exception {
        start(SUM_OF_THREE.replace("by:", "id: value.n, by:"));
        sendNumbers(1, 1, 2, 3, 3, 2, 4, 5, 6);
        assertThat(bodies()).containsExactly("{\"sum\":6}", "{\"sum\":15}");
        results.clear();
        start(COUNT.replace("by:", "id: value.n, by:"));
        sendNumbers(1, 2, 1);
        assertThat(bodies()).containsExactly("{\"count\":1}", "{\"count\":2}", "{\"count\":1}");
        assertThat(results.get(2).getHeader(TransformConstants.RESULT_ID))
                .isEqualTo(results.get(0).getHeader(TransformConstants.RESULT_ID))
                .isNotEqualTo(results.get(1).getHeader(TransformConstants.RESULT_ID));
    }

    @Test
    void aCountWhoseSendFailsIsUndone() throws Exception {
        start(COUNT);
        outputFails = true;
        assertThat(failureOf("{\"k\":\"a\"}")).isEqualTo("the output is down");
        outputFails = false;
        sendNumbers(1);
        assertThat(bodies()).containsExactly("{\"count\":1}");
    }

    @Test
    void deduplicateKeepsAKeyOnlyIfTheWholeExchangeSucceeds() throws Exception {
        LambdaRouteBuilder routes = own ->
                own.from("direct:in").to("transform:bean:steps?state=" + folder).to("direct:out");
        startWith("[" + DEDUPLICATE + "]", routes);
        outputFails = true;
        failureOf("{\"n\": 1}");
        outputFails = false;
        send("{\"n\": 1}", "{\"n\":1.0}");
        startWith("[" + DEDUPLICATE + "]", routes);
        send("{\"n\":1}", "{\"n\":\"1\"}", "{\"k\":1}", "{\"k\":null,\"n\":1}", null, null);
        assertThat(failureOf("{\"other\":1}")).contains("the record has none of the fields [k, value.n]");
        assertThat(bodies())
                .containsExactly("{\"n\": 1}", "{\"n\":\"1\"}", "{\"k\":1}", "{\"k\":null,\"n\":1}", null, null);
    }

    @Test
    void deduplicateForgetsAfterItsTime() throws Exception {
        start(DEDUPLICATE.replace("fields:", "ttl: 100ms, fields:"));
        sendNumbers(1);
        await().untilAsserted(() -> {
            sendNumbers(1);
            assertThat(results).hasSize(2);
        });
    }

    @Test
    void aChangedStepIsRefusedWhileItHasState() throws Exception {
        String changed = SUM_OF_THREE.replace("function: sum", "function: max");
        start(SUM_OF_THREE);
        sendNumbers(1);
        assertThatThrownBy(() -> start(changed))
                .rootCause()
                .hasMessageContaining("holds data of the step \"aggregate-1\", which has been changed or removed");
        start(SUM_OF_THREE.replace("size: 3", "size: 2"));
        sendNumbers(2);
        start(changed);
        sendNumbers(1, 5, 2);
        assertThat(bodies()).containsExactly("{\"sum\":3}", "{\"sum\":5}");
    }

    @Test
    void stateAndAnOutputMustBeNamed() {
        assertThatThrownBy(() -> startWith(
                        "[" + SUM_OF_THREE + "]",
                        routes -> routes.from("direct:in").to("transform:bean:steps")))
                .rootCause()
                .hasMessageContainingAll("add state: FOLDER", "the pipeline needs an output");
    }

    @Test
    void callersOfOneEndpointShareItsStateAndASecondOwnerIsRefused() throws Exception {
        start(COUNT);
        sendNumbers(1);
        template.sendBody("transform:bean:steps", "{\"k\":\"a\"}");
        assertThat(bodies()).containsExactly("{\"count\":1}", "{\"count\":2}");
        assertThatThrownBy(() -> template.sendBody("transform:bean:steps?state=" + folder, "{}"))
                .rootCause()
                .hasMessageContaining("is in use by another");
    }

    @Test
    void groupsInMemoryCanBeFlushedAtTheStop() throws Exception {
        startWith("", routes -> {
            routes.from("direct:in")
                    .process(Transform.pipeline("sums")
                            .step(Transform.aggregate(
                                    Groups.by("value.k").count("records").field("sum", Reducer.SUM, "value.n")))
                            .state("memory")
                            .flushAtEnd()
                            .to("direct:later")
                            .processor(routes.getContext()));
            routes.from("direct:later").process(result -> results.add(result.getMessage()));
        });
        sendNumbers(1, 2);
        stop();
        assertThat(bodies()).containsExactly("{\"records\":2,\"sum\":3}");
    }
}
