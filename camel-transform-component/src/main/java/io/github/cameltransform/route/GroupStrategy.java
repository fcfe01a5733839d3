package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.StateException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.DefaultMessage;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * An {@code aggregate} step for an Aggregator of your own: this one object is its correlation expression and its
 * strategy. The groups are then in that Aggregator's repository, and delivery follows its rules.
 */
public final class GroupStrategy extends ServiceSupport
        implements AggregationStrategy, Expression, Predicate, CamelContextAware {
    private static final String MEMBER = "CamelTransformMember";

    /** The correlation key of records that are ignored. No group has it, as it is not JSON. */
    private static final String IGNORED = "ignored";

    private Function<CamelContext, Pipeline> loader = _ -> {
        throw new IllegalStateException("A GroupStrategy needs the location of a pipeline");
    };
    private @Nullable CamelContext context;
    private @Nullable BorrowedGrouping grouping;
    private @Nullable MessageRecords records;

    /** For a bean, which needs its location. */
    public GroupStrategy() {}

    GroupStrategy(Function<CamelContext, Pipeline> loader) {
        this.loader = loader;
    }

    /** A pipeline of one {@code aggregate} step: a resource such as classpath:sums.yaml, or bean:NAME. */
    public void setLocation(String location) {
        loader = camel -> TransformComponent.load(location, Map.of(), camel);
    }

    @Override
    public void setCamelContext(CamelContext camel) {
        context = camel;
    }

    @Override
    public @Nullable CamelContext getCamelContext() {
        return context;
    }

    @Override
    public void init(CamelContext camel) {
        context = camel;
    }

    @Override
    protected void doStart() {
        records = new MessageRecords(requireNonNull(context));
        if (grouping == null) {
            grouping = new BorrowedGrouping(loader.apply(requireNonNull(context)));
        }
    }

    /** Not at a stop, as a script's variables outlast a restart of the route. */
    @Override
    protected void doShutdown() {
        if (grouping != null) {
            grouping.close();
            grouping = null;
        }
    }

    @Override
    public <T> T evaluate(Exchange exchange, Class<T> type) {
        TransformRecord record = requireNonNull(records).read(exchange.getMessage());
        Grouping.Member member = requireNonNull(grouping).admit(record);
        exchange.setProperty(
                MEMBER,
                member == null ? null : new Arrival(member, requireNonNullElse(BodyForm.of(record), BodyForm.TEXT)));
        return type.cast(member == null ? IGNORED : member.key());
    }

    private record Arrival(Grouping.Member member, BodyForm form) {}

    @Override
    public Exchange aggregate(@Nullable Exchange group, Exchange arrival) {
        Exchange answer = requireNonNullElse(group, arrival);
        if (!(arrival.removeProperty(MEMBER) instanceof Arrival admitted)) {
            answer.setProperty(Exchange.AGGREGATION_COMPLETE_CURRENT_GROUP, true);
            answer.setProperty(TransformConstants.DROPPED, true);
            return answer;
        }
        BorrowedGrouping borrowed = requireNonNull(grouping);
        List<byte[]> content = group == null
                ? borrowed.newGroup(admitted.member.key(), admitted.form)
                : requireNonNull(BorrowedGrouping.contentOf(group.getMessage().getBody()));
        TransformRecord result = borrowed.join(admitted.member, content);
        answer.getMessage().setBody(content);
        if (result != null) {
            fill(result, admitted.form, answer);
            answer.setProperty(Exchange.AGGREGATION_COMPLETE_CURRENT_GROUP, true);
        }
        return answer;
    }

    /** Also for a group that the Aggregator has completed, by its own size or timeout. */
    @Override
    public void onCompletion(Exchange group) {
        List<byte[]> content = BorrowedGrouping.contentOf(group.getMessage().getBody());
        try {
            if (content != null) {
                fill(requireNonNull(grouping).release(content), BorrowedGrouping.formOf(content), group);
            } else if (group.getProperty(TransformConstants.DROPPED) != null) {
                group.setRouteStop(true);
            }
        } catch (TransformException | StateException failure) {
            group.setException(failure);
        }
    }

    private static void fill(TransformRecord result, BodyForm form, Exchange group) {
        group.setIn(new DefaultMessage(group));
        form.fill(result, group.getMessage());
    }

    /** The Aggregator starts only with some way to complete a group, and takes this for one. */
    @Override
    public boolean matches(Exchange group) {
        return false;
    }
}
