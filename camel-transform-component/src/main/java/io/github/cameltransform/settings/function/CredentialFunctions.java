package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.Set;

/** Secrets from the application's stores. */
final class CredentialFunctions {
    private static final Set<String> TIMING_OPTIONS = Set.of("refresh", "retry", "delay");

    private final Surroundings surroundings;

    CredentialFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "A secret from a [store](#credentials). The group has no effect.",
            examples =
                    @Example(
                            expression = "credential:get('properties', 'all', 'db.login')",
                            result = "\"open sesame\""))
    public String get(String store, String group, String name) {
        String credential = surroundings.credential(store, name);
        if (credential == null) {
            throw refusal("the store has no credential of that name");
        }
        surroundings.keepSecret(credential);
        return credential;
    }

    @Fn(
            doc =
                    "Like `credential:get`. The options `refresh`, `retry` and `delay` have no effect, and others are refused.",
            examples =
                    @Example(
                            expression = "credential:getWithOptions('properties', 'all', 'db.login', 'refresh=60000')",
                            result = "\"open sesame\""))
    public String getWithOptions(String store, String group, String name, String options) {
        if (!TIMING_OPTIONS.containsAll(StrFunctions.splitKV(options, ",", "=").keySet())) {
            throw refusal(
                    "a store takes no options but refresh, retry and delay; a field or a version goes into the name");
        }
        return get(store, group, name);
    }
}
