package io.github.cameltransform.template;

import io.github.cameltransform.kafka.StateKeeper;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Service;
import org.apache.camel.StatefulService;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * The keyed steps of Kamelets, by their ids. Camel leaves a Kamelet's route running when its caller stops, but its state
 * must close then, as that of a step in the calling route would.
 */
final class KameletStates {
    private final Map<String, StateKeeper.Owner> steps = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> callers = new ConcurrentHashMap<>();

    private final Set<String> stopped = ConcurrentHashMap.newKeySet();

    void put(String id, StateKeeper.Owner keyed) {
        steps.put(id, keyed);
        stopped.remove(id);
    }

    StateKeeper.@Nullable Owner get(String id) {
        return steps.get(id);
    }

    void remove(String id) {
        steps.remove(id);
    }

    /** A service for one caller. The state is open as long as one of these runs. */
    Service heldBy(String id) {
        AtomicInteger running = callers.computeIfAbsent(id, _ -> new AtomicInteger());
        return new ServiceSupport() {
            @Override
            protected void doStart() {
                running.incrementAndGet();
                // The first time, it is for the Kamelet's own route to start it.
                if (steps.get(id) instanceof StatefulService keyed && keyed.isStopped() && stopped.remove(id)) {
                    keyed.start();
                }
            }

            @Override
            protected void doStop() {
                if (running.decrementAndGet() == 0
                        && steps.get(id) instanceof StatefulService keyed
                        && keyed.isStarted()) {
                    stopped.add(id);
                    keyed.stop();
                }
            }
        };
    }
}
