package io.github.cameltransform.sparksql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

class YamlRouteTest extends CamelTestSupport {
    @Test
    void theLanguageServesAsPredicateAndAsExpression() throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("orders.yaml", """
                - from:
                    uri: direct:orders
                    steps:
                      - filter:
                          language: {language: spark-sql, expression: "Status <> 'test' AND total BETWEEN 10 AND 99"}
                          steps:
                            - setHeader: {name: due, language: {language: spark-sql, expression: "date_add(day, 30)"}}
                            - to: mock:kept
                """));
        getMockEndpoint("mock:kept").expectedHeaderValuesReceivedInAnyOrder("due", "2025-07-01");
        for (String status : List.of("\"test\"", "null", "\"paid\"")) {
            template.sendBody("direct:orders", "{\"status\":" + status + ",\"total\":20,\"day\":\"2025-06-01\"}");
        }
        MockEndpoint.assertIsSatisfied(context);
        assertThat(getMockEndpoint("mock:kept").getExchanges()).hasSize(1);
    }
}
