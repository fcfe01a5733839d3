package io.github.cameltransform.expression;

import io.github.cameltransform.record.HostValues;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The functions that expressions may call, by the names that users write. */
public final class Functions {
    /** The rules of the {@code fn:} functions. */
    public static final CallRules FN = method -> "fn:" + method.getName();

    private final SortedMap<String, FunctionDeclaration> byName;
    private final List<Class<?>> subjects;

    private Functions(SortedMap<String, FunctionDeclaration> byName, List<Class<?>> subjects) {
        this.byName = byName;
        this.subjects = subjects;
    }

    /** The static methods of a language's own classes, whose results are values already. */
    public static Functions builtIn(List<Class<?>> subjects, CallRules rules) {
        Functions functions = new Functions(new TreeMap<>(), new ArrayList<>());
        subjects.forEach(subject -> functions.declare(subject, null, rules, null));
        return functions;
    }

    /** These functions and the methods of an object of the language's own. */
    public Functions plus(Object library, CallRules rules) {
        Functions functions = copy();
        functions.declare(library.getClass(), library, rules, null);
        return functions;
    }

    /** These functions and the users' own, whose results are Java objects that the host converts. */
    public Functions plus(Collection<? extends FunctionLibrary> libraries, HostValues host) {
        Functions functions = copy();
        libraries.forEach(library -> functions.declare(library.getClass(), library, FN, host));
        return functions;
    }

    private Functions copy() {
        return new Functions(new TreeMap<>(byName), new ArrayList<>(subjects));
    }

    private void declare(Class<?> type, @Nullable Object library, CallRules rules, @Nullable HostValues host) {
        subjects.add(type);
        // Reflection promises no order, and the message for a clash should not vary.
        Method[] methods = type.getMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.isAnnotationPresent(Fn.class) && !method.isBridge()) {
                add(new FunctionDeclaration(method, library, rules, host), type);
            }
        }
    }

    private void add(FunctionDeclaration function, Class<?> type) {
        for (String name : function.names()) {
            FunctionDeclaration earlier = byName.put(name, function);
            if (earlier != null) {
                throw new IllegalArgumentException(name + " is declared twice, in "
                        + earlier.subject().getName() + " and in " + type.getName() + "; rename one");
            }
        }
    }

    public @Nullable FunctionDeclaration find(String name) {
        return byName.get(name);
    }

    /** Every name that calls a function, in order. */
    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** All of them, ordered by name. */
    public List<FunctionDeclaration> all() {
        return byName.values().stream()
                .distinct()
                .sorted(Comparator.comparing(FunctionDeclaration::name))
                .toList();
    }

    List<Class<?>> subjects() {
        return subjects;
    }
}
