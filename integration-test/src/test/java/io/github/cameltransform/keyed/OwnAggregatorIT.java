package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.group.Reducer;
import io.github.cameltransform.route.GroupStrategy;
import io.github.cameltransform.route.Groups;
import io.github.cameltransform.route.Transform;
import java.util.Map;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.component.leveldb.LevelDBAggregationRepository;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.Test;

class OwnAggregatorIT extends KeyedTestSupport {
    @Test
    void inJavaWithTheAggregatorsOwnTimeoutBesideTheSteps() throws Exception {
        GroupStrategy sums = Transform.aggregate(Groups.by("value.k")
                        .field("all", Reducer.COLLECT, "value.n")
                        .until("value.n == 2"))
                .strategy();
        startWith(
                "",
                routes -> routes.from("direct:in")
                        .aggregate(sums, sums)
                        .completionTimeout(2000)
                        .to("direct:out"));
        sendNumbers(1, 2, 3);
        assertThat(failureOf("{")).contains("broken-json");
        await().untilAsserted(() -> assertThat(bodies()).containsExactly("{\"all\":[1,2]}", "{\"all\":[3]}"));
        assertThat(results.get(1).getHeaders()).containsOnly(Map.entry(KafkaHeaders.KEY, "a"));
    }

    @Test
    void inYamlWithAScript() throws Exception {
        startWith("[" + script("""
                const getGroupKey = m => m.Body.n > 0 && m.Body.k, canRelease = list => list.length == 2;
                const aggregate = list => ({Body: list[0].Body.n + list[1].Body.n});""", "") + "]", _ -> {});
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("own.yaml", """
                - beans:
                    - name: sums
                      type: io.github.cameltransform.route.GroupStrategy
                      properties: {location: "bean:steps"}
                - from:
                    uri: direct:in
                    steps:
                      - aggregate:
                          aggregationStrategy: "#sums"
                          correlationExpression: {ref: sums}
                          steps:
                            - to: direct:out
                """));
        sendNumbers(1, 0, 2, 3, 0, 4);
        await().untilAsserted(() -> assertThat(bodies()).containsExactly("3", "7"));
    }

    @Test
    void withARepositoryOnDisk() throws Exception {
        LambdaRouteBuilder routes = own -> {
            GroupStrategy sums = new GroupStrategy();
            sums.setLocation("bean:steps");
            own.from("direct:in")
                    .aggregate(sums, sums)
                    .aggregationRepository(new LevelDBAggregationRepository(
                            "groups", folder.resolve("groups").toString()))
                    .to("direct:out");
        };
        startWith("[" + SUM_OF_THREE + "]", routes);
        sendNumbers(1, 2);
        startWith("[" + SUM_OF_THREE + "]", routes);
        sendNumbers(3);
        await().untilAsserted(() -> assertThat(bodies()).containsExactly("{\"sum\":6}"));
    }
}
