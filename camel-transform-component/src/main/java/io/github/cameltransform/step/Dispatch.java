package io.github.cameltransform.step;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TopicNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "dispatch",
        doc =
                "Takes the first route that matches. A dispatched record gets the route's `destinationTopic` and skips all later steps; a record that matches no route goes on.")
public record Dispatch(
        @Option(doc = "The routes, in order.", required = true)
        List<Route> routes) implements StepDefinition {

    public enum Action {
        DISPATCH,
        DROP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Route(
            SourceText place,

            @Option(doc = "The route's condition. Without one it always matches.", code = true) @Nullable
            SourceText when,

            @Option(doc = "A topic name. Required, unless the action is `drop`.") @Nullable
            SourceText destination,

            @Option(doc = "What becomes of a matching record.", fallback = "dispatch")
            Action action) {}

    @Override
    public Step create(StepContext context) {
        List<Choice.Branch> branches = new ArrayList<>();
        for (Route route : routes) {
            Condition condition = route.when == null ? record -> true : context.condition(route.when);
            branches.add(new Choice.Branch(condition, action(route, context)));
        }
        return new Choice(branches);
    }

    @Override
    public boolean needsEnvelope() {
        return routes.stream().anyMatch(route -> route.action == Action.DISPATCH);
    }

    private static Step action(Route route, StepContext context) {
        SourceText destination = route.destination;
        if (destination == null) {
            if (route.action == Action.DISPATCH) {
                context.fault(route.place
                        .fault("missing-option", "this route has no destination")
                        .withHint("name one, or write action: drop"));
            }
            return Drop.ALWAYS;
        }
        if (route.action == Action.DROP) {
            context.fault(destination.fault("bad-option", "a route that drops cannot have a destination"));
        } else if (!TopicNames.isValid(destination.text())) {
            context.fault(
                    destination.fault("bad-topic", "this is not a topic name").withHint(TopicNames.RULE));
        }
        return record -> record.dispatchedTo(destination.text());
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
