package io.github.cameltransform.kafka;

import java.util.StringJoiner;
import org.apache.camel.Route;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The consumer group of a route that was given none. */
final class GroupNames {
    private static final Logger LOG = LoggerFactory.getLogger(GroupNames.class);

    private GroupNames() {}

    static String of(@Nullable Route route, @Nullable RouteDefinition definition, String topic) {
        if (route == null) {
            throw new TopicException("outside a route, the topic " + topic + " needs a groupId");
        }
        if (route.isCustomId() || definition == null) {
            return route.getRouteId();
        }
        // Not route1: two applications in one group would each miss the records that the other gets.
        StringJoiner shape = new StringJoiner(" ");
        for (ProcessorDefinition<?> node :
                ProcessorDefinitionHelper.filterTypeInOutputs(definition.getOutputs(), ProcessorDefinition.class)) {
            shape.add(
                    node instanceof SendDefinition<?> send
                            ? withoutOptions(send.getEndpointUri())
                            : node.getShortName());
        }
        String group = topic + "-" + Integer.toHexString(shape.toString().hashCode());
        LOG.warn(
                "The route from the topic {} has no id, so its group {} is named after its steps, and changes with them. Give the route an id.",
                topic,
                group);
        return group;
    }

    private static String withoutOptions(String uri) {
        return StringHelper.before(uri, "?", uri);
    }
}
