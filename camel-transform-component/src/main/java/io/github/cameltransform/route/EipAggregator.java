package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.group.Group;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.group.OpenGroups;
import io.github.cameltransform.record.TransformRecord;
import java.util.Set;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.processor.aggregate.AggregateProcessor;
import org.apache.camel.spi.AggregationRepository;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.UnitOfWorkHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.camel.util.concurrent.SynchronousExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * A grouping on Camel's Aggregator, with keyed state as its repository. It works on exchanges of its own and in the
 * caller's thread, and hands a released group back: the EIP would hide what fails after that.
 */
final class EipAggregator extends ServiceSupport {
    private static final AsyncCallback DONE = sameThread -> {};

    private final Grouping grouping;
    private final OpenGroups groups;
    private final AggregateProcessor eip;

    /** These two serve every record, as making an exchange costs as much as the rest of the step. */
    private final Exchange incoming;

    private final Exchange held;
    private @Nullable TransformRecord released;

    EipAggregator(Grouping grouping, OpenGroups groups, CamelContext context) {
        this.grouping = grouping;
        this.groups = groups;
        incoming = new DefaultExchange(context);
        held = new DefaultExchange(context);
        eip = new AggregateProcessor(
                context,
                AsyncProcessorConverterHelper.convert(this::handBack),
                new ExpressionAdapter() {
                    @Override
                    public Object evaluate(Exchange exchange) {
                        return member(exchange).key();
                    }
                },
                EipAggregator::join,
                new SynchronousExecutorService(),
                false);
        eip.setAggregationRepository(new Repository());
        eip.setCompletionPredicate(group -> group.getMessage().getBody() instanceof TransformRecord);
    }

    private static Grouping.Member member(Exchange exchange) {
        return (Grouping.Member) exchange.getMessage().getBody();
    }

    private static Exchange join(Exchange group, Exchange arrival) {
        TransformRecord result = member(arrival).join((Group) group.getMessage().getBody());
        if (result != null) {
            group.getMessage().setBody(result);
        }
        return group;
    }

    private void handBack(Exchange group) {
        released = (TransformRecord) group.getMessage().getBody();
        // The EIP counts a group as in progress until this is done, and no route does it for us.
        UnitOfWorkHelper.doneSynchronizations(
                group, group.getExchangeExtension().handoverCompletions());
    }

    /** Adds a member to its group, and gives the result if that is now complete. */
    @Nullable
    TransformRecord add(Grouping.Member member) {
        released = null;
        incoming.setException(null);
        incoming.getMessage().setBody(member);
        eip.process(incoming, DONE);
        Exception failure = incoming.getException();
        if (failure != null) {
            throw RuntimeCamelException.wrapRuntimeException(requireNonNullElse(failure.getCause(), failure));
        }
        return released;
    }

    /** Closes a group that is not complete. */
    TransformRecord release(String key) {
        TransformRecord result = grouping.release(groups.find(key));
        groups.remove(key);
        return result;
    }

    @Override
    protected void doStart() {
        eip.start();
    }

    @Override
    protected void doStop() {
        eip.stop();
    }

    private final class Repository implements AggregationRepository {
        /** A group that is not there yet is given as an empty one. */
        @Override
        public Exchange get(CamelContext context, String key) {
            Group group = groups.find(key);
            held.getMessage().setBody(group);
            held.setProperty(ExchangePropertyKey.AGGREGATED_SIZE, null);
            return held;
        }

        @Override
        public @Nullable Exchange add(CamelContext context, String key, Exchange group) {
            ((Group) group.getMessage().getBody()).save();
            return null;
        }

        @Override
        public void remove(CamelContext context, String key, Exchange group) {
            groups.remove(key);
        }

        @Override
        public void confirm(CamelContext context, String exchangeId) {}

        /** The EIP asks for them to complete groups by itself, which would bypass the state's transactions. */
        @Override
        public Set<String> getKeys() {
            return Set.of();
        }
    }
}
