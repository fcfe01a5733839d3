package io.github.cameltransform.route;

import static io.github.cameltransform.route.Transform.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.step.Part;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;

class BuilderTest extends PipelineTestSupport {
    @Test
    void buildsAWholeRoute() throws Exception {
        context.addRoutes(Transform.pipeline("tidy")
                .from("direct:orders")
                .parameter("limit", 5)
                .errors(Errors.deadLetter("mock:dead").retries(1))
                .step(Transform.filter("value.quantity > 0"))
                .step(Transform.compute(
                        field("value.total", "value.price * value.quantity")
                                .type(FieldType.INT32)
                                .required(),
                        field("value.large", "value.total > ${limit}")))
                .step(Transform.mergeKeyValue())
                .step(Transform.unwrapKeyValue(Part.VALUE))
                .step(Transform.flatten("-"))
                .step(Transform.dropFields("price"))
                .step(Transform.select("total", "large", "price", "k-id"))
                .step(Transform.dispatch(
                        Transform.routeToNowhere("value.total > 99"), Transform.routeTo("big", "value.large")))
                .to("mock:out")
                .routes());
        for (String price : List.of("3", "300", "\"x\"")) {
            send(
                    "direct:orders",
                    "{\"price\":" + price + ",\"quantity\":2}",
                    Map.of(KafkaHeaders.KEY, "{\"k\":{\"id\":1}}"));
        }
        assertThat(bodies("mock:out")).containsExactly("{\"total\":6,\"large\":true,\"k-id\":1}");
        assertThat(getMockEndpoint("mock:out")
                        .getExchanges()
                        .get(0)
                        .getMessage()
                        .getHeaders())
                .isEqualTo(Map.of(KafkaHeaders.OVERRIDE_TOPIC, "big"));
        assertThat(bodies("mock:dead")).hasSize(1);
    }

    @Test
    void givesOneStepAsAProcessorAndItsConditionAsAPredicate() throws Exception {
        StepBuilder step =
                Transform.cast(Part.VALUE, FieldType.INT32).when("value > 1").errors(Errors.skip());
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:one")
                        .process(step.processor(context))
                        .filter(step.predicate(context))
                        .to("mock:large"));
        Stream.of(2.5, 0.5, 1e30).forEach(body -> send("direct:one", body));
        assertThat(bodies("mock:large")).containsExactly(2);
    }

    @Test
    void isCheckedLikeAFile() {
        assertThatThrownBy(() -> Transform.compute(field("total", "fn:nope()"))
                        .name("sum")
                        .processor(context))
                .hasMessageContainingAll(
                        "unknown function fn:nope (step \"sum\", field total)", "did you mean value.total?");
    }
}
