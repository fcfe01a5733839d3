package io.github.cameltransform.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.el.ELManager;
import jakarta.el.ValueExpression;
import java.io.IOException;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A three-term Camel predicate on a Map body. Jakarta EL keeps its expression, and its context too. */
@State(Scope.Thread)
public class PredicateBenchmark {
    private static final String CONDITION = "value.status == 'paid' && value.quantity > 2 && value.price < 400";

    @Param({"el", "Jakarta EL"})
    public String way;

    private final Exchange[] exchanges = new Exchange[DirectRoute.RECORDS];
    private Predicate predicate;
    private int next;

    @Setup
    public void start() throws IOException {
        CamelContext context = new DefaultCamelContext();
        byte[][] records = Workload.COMPUTE.records(exchanges.length, 160);
        for (int index = 0; index < exchanges.length; index++) {
            exchanges[index] = new DefaultExchange(context);
            exchanges[index].getMessage().setBody(new ObjectMapper().readValue(records[index], Map.class));
        }
        ELManager manager = new ELManager();
        ValueExpression cached = ELManager.getExpressionFactory()
                .createValueExpression(manager.getELContext(), "${" + CONDITION + "}", Boolean.class);
        Predicate jakarta = exchange -> {
            manager.defineBean("value", exchange.getMessage().getBody());
            return cached.<Boolean>getValue(manager.getELContext());
        };
        predicate = way.equals("el") ? context.resolveLanguage("el").createPredicate(CONDITION) : jakarta;
        assertThat(exchanges).allMatch(exchange -> predicate.matches(exchange) == jakarta.matches(exchange));
    }

    @Benchmark
    public boolean matches() {
        return predicate.matches(exchanges[next++ % DirectRoute.RECORDS]);
    }
}
