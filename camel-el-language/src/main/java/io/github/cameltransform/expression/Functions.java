package io.github.cameltransform.expression;

import io.github.cameltransform.record.HostValues;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The functions that expressions may call, by name. */
public final class Functions {
    private final SortedMap<String, FunctionDeclaration> byName;

    private Functions(SortedMap<String, FunctionDeclaration> byName) {
        this.byName = byName;
    }

    /** The static methods of a language's own classes, whose results are values already. */
    public static Functions builtIn(List<Class<?>> subjects) {
        Functions functions = new Functions(new TreeMap<>());
        subjects.forEach(subject -> functions.declare(subject, null, null));
        return functions;
    }

    /** These functions and the users' own, whose results are Java objects that the host converts. */
    public Functions plus(Collection<? extends FunctionLibrary> libraries, HostValues host) {
        Functions functions = new Functions(new TreeMap<>(byName));
        libraries.forEach(library -> functions.declare(library.getClass(), library, host));
        return functions;
    }

    private void declare(Class<?> type, @Nullable Object library, @Nullable HostValues host) {
        // Reflection promises no order, and the message for a clash should not vary.
        Method[] methods = type.getMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.isAnnotationPresent(Fn.class) && !method.isBridge()) {
                FunctionDeclaration earlier =
                        byName.put(method.getName(), new FunctionDeclaration(method, library, host));
                if (earlier != null) {
                    throw new IllegalArgumentException("fn:" + method.getName() + " is declared twice, in "
                            + earlier.subject().getName() + " and in " + type.getName() + "; rename one");
                }
            }
        }
    }

    public @Nullable FunctionDeclaration find(String name) {
        return byName.get(name);
    }

    /** All of them, ordered by name. */
    public Collection<FunctionDeclaration> all() {
        return Collections.unmodifiableCollection(byName.values());
    }
}
