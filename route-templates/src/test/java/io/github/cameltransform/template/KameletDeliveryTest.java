package io.github.cameltransform.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.record.TransformException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Kamelet fails, and keeps state, as the same steps would in the calling route. */
class KameletDeliveryTest extends TemplateTestSupport {
    private static final String DOUBLE = "transform-compute-action?field=value.n&expression=value.n*2";
    private static final String DEDUPLICATE = "transform-deduplicate-action?fields=id&state=memory";
    private static final String COLUMNS = "kamelet:transform-columns-action?document=#bean:document&output=mock:rows";
    private static final String BAD = "{\"n\":\"x\", \"p\":19.90}";

    @ParameterizedTest
    @EnumSource
    void anUnhandledFailureReachesTheSender(Form form) throws Exception {
        start(form, "compute", Map.of("field", "value.n", "expression", "value.n * 2"));
        Exchange failed = sendTo("direct:in", BAD);
        assertThat(failed.getException())
                .isInstanceOf(TransformException.class)
                .hasMessageContaining("step \"compute\", field value.n");
        assertThat(failed.getMessage().getBody()).isEqualTo(BAD);
        assertThat(bodies("out")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCallersClausesGetTheMessageAsItArrived(boolean eip) throws Exception {
        AtomicInteger retries = new AtomicInteger();
        start(routes -> {
            routes.onException(TransformException.class)
                    .maximumRedeliveries(2)
                    .redeliveryDelay(0)
                    .onRedelivery(_ -> retries.incrementAndGet())
                    .handled(true)
                    .to("mock:dead");
            if (eip) {
                routes.from("direct:in").kamelet(DOUBLE).to("mock:out");
            } else {
                routes.from("direct:in").to("kamelet:" + DOUBLE).to("mock:out");
            }
        });
        send(BAD, "{\"n\":2}");
        assertThat(bodies("dead")).containsExactly(BAD);
        assertThat(exchanges("dead").get(0).getProperty(TransformConstants.ERROR_CODE))
                .isEqualTo("bad-conversion");
        assertThat(retries).hasValue(2);
        assertThat(bodies("out")).containsExactly("{\"n\":4}");
    }

    @Test
    void aPipesErrorHandlerGetsItToo() throws Exception {
        start("""
                apiVersion: camel.apache.org/v1
                kind: Pipe
                metadata: {name: main}
                spec:
                  source: {uri: "direct:in"}
                  steps:
                    - ref: {kind: Kamelet, apiVersion: camel.apache.org/v1, name: transform-filter-action}
                      properties: {condition: "value.n * 2 > 1"}
                  sink: {uri: "mock:out"}
                  errorHandler: {sink: {endpoint: {uri: "mock:dead"}}}
                """);
        send(BAD);
        assertThat(bodies("dead")).containsExactly(BAD);
        assertThat(bodies("out")).isEmpty();
    }

    @Test
    void aBadRowGoesAloneToTheCallersErrorHandler() throws Exception {
        bean("document", KameletsTest.DOCUMENT);
        start(routes -> {
            routes.onException(TransformException.class).handled(true).to("mock:dead");
            routes.from("direct:in").to(COLUMNS);
        });
        send("1\nx\n2\n");
        assertThat(bodies("rows")).containsExactly("{\"n\":1}", "{\"n\":2}");
        assertThat(bodies("dead")).containsExactly("x");
    }

    @Test
    void aBadRowCanBeSkipped() throws Exception {
        bean("document", KameletsTest.DOCUMENT);
        start(routes -> routes.from("direct:in").to(COLUMNS + "&onFailure=skip"));
        send("1\nx\n2\n");
        assertThat(bodies("rows")).containsExactly("{\"n\":1}", "{\"n\":2}");
    }

    @Test
    void retriesOfABadRowDoNotRepeatTheRowsBeforeIt() throws Exception {
        bean("document", KameletsTest.DOCUMENT);
        start(routes -> {
            routes.errorHandler(
                    routes.defaultErrorHandler().maximumRedeliveries(2).redeliveryDelay(0));
            routes.from("direct:in").to(COLUMNS);
        });
        assertThat(sendTo("direct:in", "1\nx\n2\n").getException()).hasMessageContaining("line 2");
        assertThat(bodies("rows")).containsExactly("{\"n\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"to", "toD", "eip", "choice", "split", "try", "nested"})
    void aRecordThatFailsAfterDeduplicateCanComeAgain(String way, @TempDir Path folder) throws Exception {
        AtomicBoolean broken = new AtomicBoolean(true);
        start(routes -> {
            routes.routeTemplate("own").from("kamelet:source").to("kamelet:" + DEDUPLICATE);
            routes.from("direct:rest")
                    .process(_ -> {
                        if (broken.getAndSet(false)) {
                            throw new IllegalStateException("the sink is away");
                        }
                    })
                    .to("mock:out");
            switch (way) {
                case "to" ->
                    routes.from("direct:in").to("kamelet:" + DEDUPLICATE).to("direct:rest");
                case "toD" ->
                    routes.from("direct:in")
                            .toD("kamelet:" + DEDUPLICATE.replace("memory", "RAW(" + folder + ")"))
                            .to("direct:rest");
                case "eip" -> routes.from("direct:in").kamelet(DEDUPLICATE).to("direct:rest");
                case "choice" ->
                    routes.from("direct:in")
                            .choice()
                            .when(_ -> true)
                            .to("kamelet:" + DEDUPLICATE)
                            .end()
                            .to("direct:rest");
                case "split" ->
                    routes.from("direct:in")
                            .split(routes.body().tokenize(";"))
                            .to("kamelet:" + DEDUPLICATE)
                            .to("direct:rest");
                case "try" ->
                    routes.from("direct:in")
                            .doTry()
                            .to("kamelet:" + DEDUPLICATE)
                            .doCatch(TransformException.class)
                            .stop()
                            .end()
                            .to("direct:rest");
                default -> routes.from("direct:in").to("kamelet:own").to("direct:rest");
            }
        });
        assertThat(sendTo("direct:in", "{\"id\":1}").getException()).hasMessage("the sink is away");
        send("{\"id\":1}", "{\"id\":1}");
        assertThat(bodies("out")).containsExactly("{\"id\":1}");
    }

    @Test
    void deduplicateRefusesACallerThatItCannotSee(@TempDir Path folder) throws Exception {
        context.start();
        assertThat(sendTo("kamelet:" + DEDUPLICATE.replace("memory", "RAW(" + folder + ")"), "{\"id\":1}")
                        .getException())
                .hasMessageContaining("must be named by a route's to");
        assertThat(sendTo("kamelet:" + DOUBLE, "{\"n\":1}").getMessage().getBody())
                .isEqualTo("{\"n\":2}");
    }

    @Test
    void aDroppedPartStopsBehindAComputedAddress() throws Exception {
        start(routes -> routes.from("direct:in")
                .split(routes.body().tokenize(";"))
                .setHeader("step")
                .constant("kamelet:transform-filter-action?condition=RAW(value.n > 1)")
                .toD("${header.step}")
                .to("mock:parts"));
        send("{\"n\":1};{\"n\":2}");
        assertThat(bodies("parts")).containsExactly("{\"n\":2}");
    }

    @Test
    void aDroppedPartDoesNotStopItsMessage() throws Exception {
        start(routes -> routes.from("direct:in")
                .split(routes.body().tokenize(";"), (first, next) -> first == null ? next : first)
                .to("kamelet:transform-filter-action?condition=value.n>1")
                .to("mock:parts")
                .end()
                .to("mock:out"));
        send("{\"n\":1};{\"n\":2}");
        assertThat(bodies("parts")).containsExactly("{\"n\":2}");
        assertThat(exchanges("out")).hasSize(1);
    }

    @Test
    void usesWithTheSameTextShareNothing() throws Exception {
        start(routes -> {
            routes.from("direct:a").to("kamelet:" + DEDUPLICATE).to("mock:a");
            routes.from("direct:b").kamelet(DEDUPLICATE).to("mock:b");
            routes.from("direct:c").kamelet(DEDUPLICATE).to("mock:c");
        });
        for (String name : new String[] {"a", "b", "c"}) {
            sendTo("direct:" + name, "{\"id\":1}");
            sendTo("direct:" + name, "{\"id\":1}");
            assertThat(bodies(name)).containsExactly("{\"id\":1}");
        }
    }

    @Test
    void usesWithOneIdShareTheirState() throws Exception {
        String shared = "kamelet:" + DEDUPLICATE.replace("?", "/orders?");
        start(routes -> {
            routes.from("direct:a").to(shared).to("mock:out");
            routes.from("direct:b").to(shared).to("mock:out");
        });
        sendTo("direct:a", "{\"id\":1}");
        sendTo("direct:b", "{\"id\":1}");
        assertThat(bodies("out")).hasSize(1);
    }

    @Test
    void oneIdForTwoDifferentUsesIsRefused() {
        assertThat(refusal(() -> start(routes -> routes.from("direct:in")
                        .to("kamelet:transform-filter-action/large?condition=true")
                        .to("kamelet:transform-filter-action/large?condition=false"))))
                .contains("another use with other properties has the id large");
    }

    @Test
    void oneFolderForTwoUsesIsRefused(@TempDir Path folder) {
        String use = "kamelet:" + DEDUPLICATE.replace("memory", folder.toString());
        assertThat(refusal(() -> start(routes -> {
                    routes.from("direct:a").to(use);
                    routes.from("direct:b").to(use);
                })))
                .contains("in use");
    }

    @Test
    void aRouteThatIsLoadedAgainGetsItsFolderBack(@TempDir Path folder) throws Exception {
        start(Form.TO, "deduplicate", Map.of("fields", "id", "state", folder.toString()));
        send("{\"id\":1}");
        start(Form.TO, "deduplicate", Map.of("fields", "id", "state", folder.toString(), "timeToLive", "1d"));
        assertThat(sendTo("direct:in", "{\"id\":1}").getProperty(TransformConstants.DROPPED))
                .isEqualTo(true);
        send("{\"id\":2}");
        assertThat(bodies("out")).endsWith("{\"id\":2}");
    }

    @Test
    void usesOfOneUriFromAPropertyHaveStatesOfTheirOwn() throws Exception {
        context.getPropertiesComponent().addInitialProperty("step", "kamelet:" + DEDUPLICATE);
        start(routes -> {
            routes.from("direct:in").to("{{step}}").to("direct:next");
            routes.from("direct:next").to("{{step}}").to("mock:out");
        });
        send("{\"id\":1}", "{\"id\":1}");
        assertThat(bodies("out")).containsExactly("{\"id\":1}");
    }

    @Test
    void aStateClosesAndOpensWithTheRouteThatCallsIt(@TempDir Path state) throws Exception {
        String step = "kamelet:transform-deduplicate-action?fields=id&state=" + state;
        List<Object> passed = new ArrayList<>();
        start(routes -> routes.from("direct:in")
                .routeId("first")
                .to(step)
                .process(each -> passed.add(each.getMessage().getBody())));
        send("{\"id\":1}");
        context.getRouteController().stopRoute("first");
        context.getRouteController().startRoute("first");
        send("{\"id\":1}", "{\"id\":2}");
        context.getRouteController().stopRoute("first");
        context.removeRoute("first");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:in")
                        .routeId("second")
                        .to(step)
                        .process(each -> passed.add(each.getMessage().getBody())));
        send("{\"id\":2}", "{\"id\":3}");
        assertThat(passed).containsExactly("{\"id\":1}", "{\"id\":2}", "{\"id\":3}");
    }

    @Test
    void aComputedUriCannotKeepItsStateInMemory() throws Exception {
        start(routes -> routes.from("direct:in").toD("kamelet:" + DEDUPLICATE));
        assertThat(refusal(() -> send("{\"id\":1}"))).contains("cannot keep its state in memory");
    }
}
