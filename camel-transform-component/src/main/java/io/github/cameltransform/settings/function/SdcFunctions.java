package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Facts about the running engine. */
final class SdcFunctions {
    private final Surroundings surroundings;

    SdcFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "The host's name.",
            examples = @Example(expression = "str:isNullOrEmpty(sdc:hostname())", result = "false"))
    public static String hostname() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            throw refusal("this host's name does not resolve");
        }
    }

    @Fn(doc = "The name of the CamelContext.", examples = @Example(expression = "sdc:id()", result = "\"shop\""))
    public String id() {
        return surroundings.instanceName();
    }
}
