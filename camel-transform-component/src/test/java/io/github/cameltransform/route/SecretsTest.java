package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No secret shows in a diagnostic, in a record's failure, or in what Camel would log of a route. */
class SecretsTest extends PipelineTestSupport {
    /** Its halves are separate tokens to a parser. */
    private static final String SECRET = "Zebra+Quartz(";

    public static class Strict implements FunctionLibrary {
        @Fn
        public String check(String text) {
            throw new IllegalArgumentException("cannot take " + text.substring(0, 5));
        }
    }

    @BeforeEach
    void provideSecrets() {
        context.getRegistry().bind("strict", new Strict());
        context.getPropertiesComponent().addInitialProperty("secrets.db.login", SECRET);
        context.getPropertiesComponent().addInitialProperty("indirect", "{{safe:a}}");
        context.getPropertiesComponent().addPropertiesFunction(SettingsTest.vault("safe", name -> SECRET));
        context.getPropertiesComponent().addPropertiesFunction(SettingsTest.vault("broken", name -> {
            throw new IllegalStateException("cannot parse " + SECRET);
        }));
    }

    private static void assertDiscreet(Throwable failure, String expected) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).contains(expected).doesNotContainIgnoringCase("zebra", "quartz", "WmVicmEr");
    }

    static Stream<String> ways() {
        return Stream.of(
                "secrets.db.login",
                "dbPassword",
                "api_key",
                "indirect",
                "copy",
                "nested.token",
                "credential:get('safe', 'all', 'a')",
                "str:toUpper(secrets.db.login)",
                "str:substring(copy, 0, 7)",
                "base64:decodeString(SECRET_B64, 'UTF-8')");
    }

    @ParameterizedTest
    @MethodSource("ways")
    void aFaultAtASecretDoesNotShowIt(String way) {
        String defaults =
                "{dbPassword: Zebra+Quartz(, api_key: \"Zebra+Quartz(\", SECRET_B64: WmVicmErUXVhcnR6KA==, copy: '${dbPassword}', nested: {token: Zebra+Quartz(}}";
        Map<String, String> steps = Map.of(
                "{type: \"@\"}", "type is shown in logs",
                "{type: drop, name: \"@\"}", "[misplaced-secret]",
                "{type: drop, configuration: {when: \"@\"}}", "(step \"drop-1\")",
                "{type: drop, configuration: {language: \"x@\"}}", "[unknown-language]",
                "{type: drop, configuration: {when: \"fn:replace(value, '\\\\\\\\p{@}', '')\"}}", "[bad-argument]",
                "{type: select, configuration: {fields: [\"a[@\"]}}", "[bad-path]",
                "{type: drop, output: \"@\"}", "[misplaced-secret]",
                "{type: drop, output: \"mock:@\"}", "[misplaced-secret]",
                "{type: drop, output: \"direct:a?typo=@\"}", "the endpoint has no option typo [",
                "{type: drop, output: \"log:a?groupSize=@\"}", "[bad-endpoint]");
        // On one line, so that each fault quotes the defaults.
        steps.forEach((step, expected) -> assertDiscreet(
                catchThrowable(() -> route(
                        "{parameters: " + defaults + ", pipeline: [" + step.replace("@", "${" + way + "}") + "]}")),
                expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            parameters:|  password: Zebra: Quartz                                   ~ [yaml]
            parameters:|  password: *Zebra                                          ~ single quotes
            parameters:|  password: "Zebra\\Quartz"                                 ~ [yaml]
            parameters:|  secrets:|    db:|      login: Zebra: Quartz               ~ [yaml]
            parameters: {password: Zebra, Quartz                                    ~ [yaml]
            parameters:|  password: !Zebra                                          ~ [yaml]
            topics: [{nme: a, options: {producer.ssl.key.password: 'Zebra''s Quartz'}}] ~ did you mean name?
            paramters: {password: Zebra, limit: 250}                                ~ limit: 250
            parameters:|  password: ${base64:decodeString('WmVicmEr', 'UTF-9')}     ~ the charset is unknown
            parameters:|  password: ${base64:decodeString(1 'WmVicmEr')}            ~ [syntax]
            parameters:|  password: ${base64:decodeStrng('WmVicmEr', 'UTF-8')}      ~ did you mean base64:decodeString?
            parameters:|  a: ${str:matches('', str:concat('\\\\p{', secrets.db.login) += '}')} ~ not a regular expression
            parameters:|  a: ${fn:check(secrets.db.login)}                          ~ fn:check threw java.lang.IllegalArgumentException
            parameters:|  a: ${credential:get('broken', 'all', 'a')}                ~ the store broken failed
            """)
    void aFaultInADefaultDoesNotShowIt(String lines, String expected) {
        assertDiscreet(catchThrowable(() -> route(lines.replace('|', '\n') + "\npipeline: [{type: drop}]")), expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fn:check(${secrets.db.login})",
                "value[${secrets.db.login}] * 2",
                "fn:replace('', value.p += ${secrets.db.login} += '}', '')"
            })
    void aFailedRecordDoesNotShowIt(String expression) {
        assertDiscreet(
                catchThrowable(
                        () -> apply(compute("value.r", expression), "{\"" + SECRET + "\":\"x\",\"p\":\"\\\\p{\"}")),
                "field value.r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: drop, configuration: {when: '@'}}",
                "{type: filter, configuration: {condition: '@'}}",
                "{type: dispatch, configuration: {routes: [{when: '@', destination: a}]}}",
                "{type: count, configuration: {by: '@'}}",
                "{type: aggregate, output: 'mock:out', configuration: {by: '@', size: 2, fields: [{name: n, function: count}]}}"
            })
    void aFailureInAnyKindOfStepDoesNotShowIt(String step) throws Exception {
        for (boolean fuse : List.of(true, false)) {
            String start = route("{state: memory, fuse: " + fuse + ", pipeline: ["
                    + step.replace("@", "value[${secrets.db.login}] > 1") + "]}");
            assertDiscreet(
                    send(start, "{\"" + SECRET + "\":\"x\"}").getException(),
                    "field value['******']: text of 1 character is not a number");
        }
    }

    @Test
    void aFaultThatOnlyLooksLikeASecretIsShown() {
        assertThatThrownBy(() -> route("- " + compute("value", "{'token': vlaue.a}")))
                .hasStackTraceContaining("unknown name vlaue")
                .hasStackTraceContaining("{'token': vlaue.a}");
    }

    @Test
    void aRouteDoesNotShowItInItsEndpoints() throws Exception {
        loadAsRoutes(
                "- {type: filter, input: 'direct:in', output: 'mock:out?browseLimit=${str:length(secrets.db.login)}', configuration: {condition: 'value != ${secrets.db.login}'}, errors: {on-failure: dead-letter, destination: 'log:dead?marker=${secrets.db.login}'}}");
        template.sendBody("direct:in", SECRET);
        template.sendBody("direct:in", "other");
        Endpoint out = context.getEndpoints().stream()
                .filter(endpoint -> endpoint.getEndpointUri().startsWith("mock://out"))
                .findFirst()
                .orElseThrow();
        assertThat(((MockEndpoint) out).getExchanges()).hasSize(1);
        assertThat(context.getEndpoints())
                .extracting(Endpoint::getEndpointUri)
                .anyMatch(uri -> uri.startsWith("log://dead?hash="))
                .noneMatch(uri -> uri.contains("Zebra"));
        assertThat(context.getRouteDefinitions().toString()).doesNotContain("Zebra");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            brokers=${secrets.db.login}                                       ~ cannot use Kafka at ******
            brokers=localhost:1&additionalProperties.security.protocol=${secrets.db.login} ~ Invalid value ******
            brokers=localhost:1&securityProtocol=SASL_PLAINTEXT&saslMechanism=PLAIN&saslJaasConfig=Module required password="${str:replace(secrets.db.login, "+", "\\"")}"; ~ sasl.jaas.config is malformed
            """)
    void kafkaDoesNotShowIt(String options, String expected) {
        assertDiscreet(catchThrowable(() -> route("- {type: drop, output: 'kafka:t?" + options + "'}")), expected);
    }

    @Test
    void aPipelineCanMaskItsSecretsInAnyText() {
        SourceFile file = new SourceFile(
                "p.yaml", "- " + compute("value.r", "${secrets.db.login} += ${str:toLower(token)} += ${plain}"));
        Secrets secrets = TransformComponent.load(
                        file, "", Map.of("token", "Say \"Friend\"", "plain", "shown"), context)
                .secrets();
        assertThat(secrets.mask("a Zebra+Quartz( b Zebra%2BQuartz%28 c say \\\"friend\\\" shown"))
                .isEqualTo("a ****** b ****** c ****** shown");
    }

    @Test
    void aNameSaysWhetherItIsASecret() {
        assertThat(List.of(
                        "secrets.db.topic",
                        "PGPASSWORD",
                        "db.pwd",
                        "clientSecret",
                        "auth-token",
                        "STRIPE_KEY",
                        "apikey",
                        "dbpass",
                        "stripe-key",
                        "aws_access_key_id",
                        "sasl.jaas.config",
                        "password2"))
                .allMatch(SecretNames::isSecret);
        assertThat(List.of(
                        "limit",
                        "monkey",
                        "key",
                        "dedup-key",
                        "key-prefix",
                        "max-tokens",
                        "partition-key",
                        "token-topic",
                        "password-field",
                        "keySchema",
                        "passenger"))
                .noneMatch(SecretNames::isSecret);
    }
}
