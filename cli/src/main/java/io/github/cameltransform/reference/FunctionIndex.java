package io.github.cameltransform.reference;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.FunctionDeclaration;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.expression.FunctionReference;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.NearNames;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.settings.function.SettingFunctions;
import io.github.cameltransform.sparksql.SqlFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of every language, and ways to find one. */
public final class FunctionIndex {
    public static final String SETTINGS = "settings";
    public static final List<String> LANGUAGES = List.of(El.NAME, "spark-sql", SETTINGS);

    /** A function, and the languages that have it. */
    public record Listing(List<String> languages, String subject, FunctionDeclaration function) {}

    private final List<Listing> all;

    private FunctionIndex(List<Listing> all) {
        this.all = all;
    }

    /** The built-in functions, and the users' own on the class path. */
    public static FunctionIndex load() {
        List<FunctionLibrary> libraries = ServiceLoader.load(FunctionLibrary.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        List<Listing> all = new ArrayList<>();
        add(El.BUILT_IN.plus(libraries, HostValues.STANDARD), List.of(El.NAME, SETTINGS), all);
        add(SqlFunctions.ALL, List.of("spark-sql"), all);
        add(SettingFunctions.declarations(), List.of(SETTINGS), all);
        return new FunctionIndex(List.copyOf(all));
    }

    private static void add(Functions functions, List<String> languages, List<Listing> all) {
        FunctionReference.bySubject(functions)
                .forEach((subject, members) ->
                        members.forEach(function -> all.add(new Listing(languages, subject, function))));
    }

    public List<Listing> all() {
        return all;
    }

    public FunctionIndex in(String language) {
        return new FunctionIndex(all.stream()
                .filter(listing -> listing.languages().contains(language))
                .toList());
    }

    /** Those of this name, in any letter case, and with or without its prefix. */
    public List<Listing> named(String wanted) {
        return matching(
                name -> name.equalsIgnoreCase(wanted) || withoutPrefix(name).equalsIgnoreCase(wanted));
    }

    /** Those with this in a name, or under this heading. */
    public List<Listing> containing(String part) {
        List<Listing> byName = matching(name -> name.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT)));
        return all.stream()
                .filter(listing -> byName.contains(listing) || listing.subject().equalsIgnoreCase(part))
                .toList();
    }

    private List<Listing> matching(Predicate<String> test) {
        return all.stream()
                .filter(listing -> listing.function().names().stream().anyMatch(test))
                .toList();
    }

    /** Every name, without its prefix. */
    public List<String> shortNames() {
        return names().map(FunctionIndex::withoutPrefix).distinct().sorted().toList();
    }

    public @Nullable String near(String written) {
        String whole = written.contains(":") ? NearNames.find(written, names().toList()) : null;
        String near = whole != null ? whole : NearNames.find(withoutPrefix(written), shortNames());
        List<Listing> found = near == null ? List.of() : named(near);
        // With its prefix, where that is certain.
        return found.size() == 1 && found.get(0).function().names().size() == 1
                ? found.get(0).function().name()
                : near;
    }

    private Stream<String> names() {
        return all.stream().flatMap(listing -> listing.function().names().stream());
    }

    private static String withoutPrefix(String name) {
        return name.substring(name.indexOf(':') + 1);
    }
}
