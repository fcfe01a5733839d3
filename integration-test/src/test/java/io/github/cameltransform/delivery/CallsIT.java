package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.call.HttpCall;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.route.Transform;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One call at a time, through transform: in a route. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CallsIT {
    private static final String GET = "[{type: enrich, configuration: {url: 'URL/n/#{value.n}', timeout: 30s}}]";

    private final Server server = new Server();
    private final CamelContext context = new DefaultCamelContext();
    private ProducerTemplate template;
    private String uri;
    private int pipelines;

    @BeforeEach
    void start() {
        context.start();
        template = context.createProducerTemplate();
    }

    @AfterEach
    void stop() {
        context.stop();
        server.close();
    }

    private void load(String text) throws Exception {
        String name = "pipeline" + ++pipelines;
        context.getRegistry().bind(name, text.replace("URL", server.url));
        uri = "direct:" + name;
        RouteBuilder.addRoutes(context, routes -> routes.from(uri).to("transform:bean:" + name));
    }

    /** The body that comes out, or the failure's message. */
    private String send(String body) {
        Exchange exchange = template.send(uri, sent -> {
            sent.getMessage().setBody(body);
            sent.getMessage()
                    .setHeaders(new HashMap<>(Map.of("trace", "t-1", "private", "p", Exchange.HTTP_PATH, "/other")));
        });
        return exchange.isFailed()
                ? exchange.getException().getMessage().replace(server.url, "URL")
                : exchange.getMessage().getBody(String.class);
    }

    @Test
    void mergesTheReplyWithItsTypesAndSendsOnlyTheHeadersAskedFor() throws Exception {
        server.behaviour = request -> {
            request.exchange().getResponseHeaders().add("Set-Cookie", "session=1");
            request.reply(200, "\uFEFF{\"price\":19.90,\"a\":{\"y\":\"å\"},\"junk\":1}");
        };
        load("""
                parameters: {token: "s3 cr&t"}
                pipeline:
                  - type: enrich
                    configuration:
                      url: URL/a b/#{value.n + 1}?key=${token}
                      headers: {X-Trace: "#{properties.trace}", X-None: "#{value.none}", Cache-Control: no-cache, Authorization: "Bearer ${token}"}
                      fields: [price, a]
                """);
        send("{\"n\":0}");
        assertThat(send("{\"n\":1, \"a\":{\"x\":1}}"))
                .isEqualTo("{\"n\":1, \"a\":{\"x\":1,\"y\":\"å\"},\"price\":19.90}");
        Server.Request request = List.copyOf(server.requests).get(1);
        assertThat(request.method() + " " + request.target()).isEqualTo("GET /a%20b/2?key=s3%20cr%26t");
        assertThat(request.headers().keySet())
                .containsExactlyInAnyOrder(
                        "Accept",
                        "Accept-encoding",
                        "Authorization",
                        "Cache-control",
                        "Connection",
                        "Content-type",
                        "Host",
                        "User-agent",
                        "X-trace");
        assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer s3 cr&t");
        assertThat(server.connections).hasSize(1);
    }

    @Test
    void anyTextArrivesAsTheSameOneValue() throws Exception {
        load("""
                cat | each { r -> http post "URL/p/#{$r.s}/end?q=#{$r.s}&z=1" "{\\"bare\\": #{$r.s}, \\"in\\": \\"<#{$r.s}>\\"}" }""");
        List<String> pieces = List.of(
                "/",
                "?",
                "&",
                "=",
                "#",
                "%",
                "%2F",
                "%zz",
                "+",
                " ",
                "\"",
                "\\",
                "\n",
                "\r",
                "\0",
                "..",
                "@",
                ";",
                "*",
                "{{",
                "}}",
                "{{env:HOME}}",
                "${body}",
                "#{$r.s}",
                "RAW(",
                ")",
                "é",
                "😀",
                ",",
                "a",
                "[",
                "]");
        Random random = new Random(4);
        for (int round = 0; round < 300; round++) {
            String text = "x"
                    + random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            send(Json.text(Struct.of(Map.of("s", text))));
            Server.Request request = server.requests.remove();
            Matcher target = Pattern.compile("/p/([\\w%.*-]+)/end\\?q=\\1&z=1").matcher(request.target());
            assertThat(target.matches()).as(request.target()).isTrue();
            assertThat(URLDecoder.decode(target.group(1), UTF_8)).isEqualTo(text);
            assertThat(Json.parse(request.body())).isEqualTo(Map.of("bare", text, "in", "<" + text + ">"));
        }
    }

    @Test
    void aValueThatCannotStayDataFailsItsRecordBeforeAnyCall() throws Exception {
        load("[{type: each, configuration: {url: 'URL/a/#{value.n}?b', headers: {X-Name: '#{value.h}'}}}]");
        for (String segment : List.of("..", ".", "")) {
            assertThat(send("{\"n\":\"" + segment + "\"}"))
                    .isEqualTo(
                            "step \"each-1\", field value.n: the value would make a path segment that is empty, . or .. [bad-argument]");
        }
        assertThat(send("{}")).contains("field value.n: the URL needs a value", "[null-required]");
        assertThat(send("{\"n\":1,\"h\":\"a\\r\\nX-Admin: 1\"}")).contains("the header X-Name would hold a line break");
        assertThat(server.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | {}     | GET to URL failed: the status is 404 [call-failed]
            302 | {}     | GET to URL failed: the status is 302 [call-failed]
            200 | <html> | the reply of URL is not JSON
            200 | ''     | the reply of URL is empty [bad-reply]
            200 | [1]    | the result is a list, and only a JSON object can be merged [bad-reply]
            204 | ''     | {"n":1}
            """)
    void someRepliesAreFinal(int status, String body, String outcome) throws Exception {
        server.behaviour = request -> {
            request.exchange().getResponseHeaders().add("Location", server.url + "/elsewhere");
            request.reply(status, body);
        };
        load(GET);
        assertThat(send("{\"n\":1}")).contains(outcome);
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void retriesAfterAFailureAHangUpAndAsLateAsItIsAsked() throws Exception {
        server.behaviour = request -> {
            if (request.attempt() == 3) {
                request.exchange().getResponseHeaders().add("Retry-After", "2");
            }
            if (request.attempt() != 2) {
                request.reply(Map.of(1, 503, 3, 429).getOrDefault(request.attempt(), 200), "{\"ok\":true}");
            }
        };
        load(GET);
        assertThat(send("{\"n\":1}")).isEqualTo("{\"n\":1,\"ok\":true}");
        List<Long> times = server.requests.stream().map(Server.Request::millis).toList();
        assertThat(times).hasSize(4);
        assertThat(times.get(2) - times.get(1)).isGreaterThanOrEqualTo(400);
        assertThat(times.get(3) - times.get(2)).isGreaterThanOrEqualTo(2000);
    }

    @Test
    void aRetryAfterAHangUpTakesANewConnection() throws Exception {
        load(GET);
        server.doubleOnceTogether(8);
        IntStream.range(0, 8)
                .mapToObj(n -> template.asyncRequestBody(uri, "{\"n\":" + n + "}"))
                .toList()
                .forEach(CompletableFuture::join);
        Set<Integer> pooled = Set.copyOf(server.connections);
        server.behaviour = request -> {
            if (!pooled.contains(request.exchange().getRemoteAddress().getPort())) {
                request.reply(200, "{}");
            }
        };
        assertThat(send("{\"n\":9}")).isEqualTo("{\"n\":9}");
        assertThat(server.requests).hasSize(10);
        assertThat(server.requests)
                .allSatisfy(request -> assertThat(request.headers().keySet()).noneMatch(name -> name.contains(" ")));
    }

    @Test
    void forEachTheStatusSettlesTheCall() throws Exception {
        server.behaviour = request -> {
            request.exchange().sendResponseHeaders(201, 100);
            request.exchange().getResponseBody().flush();
            throw new IOException("cut short");
        };
        load("[{type: each, configuration: {url: URL, method: PUT}}]");
        assertThat(send("{}")).isEqualTo("{}");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aValueThatYamlTakesForACommentIsRefused() {
        assertThatThrownBy(() -> load(
                        "- type: each\n  configuration:\n    url: URL\n    headers:\n      X-Name: by #{value.a}\n"))
                .rootCause()
                .hasMessageContaining("5:18: YAML reads what follows a space and a # as a comment");
    }

    @Test
    void retriesAreBounded() throws Exception {
        load(GET.replace("timeout: 30s", "retries: 1"));
        server.behaviour = request -> {};
        assertThat(send("{\"n\":1}")).endsWith("GET to URL failed 2 times: the server hung up [call-failed]");
        server.behaviour = request -> {
            request.exchange()
                    .getResponseHeaders()
                    .add(
                            "Retry-After",
                            DateTimeFormatter.RFC_1123_DATE_TIME.format(
                                    ZonedDateTime.now(ZoneOffset.UTC).plusHours(1)));
            request.reply(429, "");
        };
        assertThat(send("{\"n\":2}")).contains("failed: the status is 429, and Retry-After is over a minute");
        assertThat(server.requests).hasSize(3);
        server.close();
        assertThat(send("{\"n\":3}")).contains("failed 2 times: cannot connect");
    }

    @Test
    void aReplyIsBoundedInTimeAndSize() throws Exception {
        server.behaviour = request -> {
            if (request.number() == 0) {
                Thread.sleep(60_000);
            }
            if (request.number() == 3) {
                request.exchange().getResponseHeaders().add("Content-Encoding", "gzip");
            }
            request.exchange().sendResponseHeaders(200, 0);
            OutputStream body = request.exchange().getResponseBody();
            OutputStream endless = request.number() == 3 ? new GZIPOutputStream(body, true) : body;
            while (true) {
                endless.write(" ".repeat(request.number() == 1 ? 1 : 100_000).getBytes(UTF_8));
                endless.flush();
                Thread.sleep(request.number() == 1 ? 50 : 0);
            }
        };
        load(GET.replace("timeout: 30s", "timeout: 300ms, retries: 0"));
        assertThat(List.of(send("{\"n\":0}"), send("{\"n\":1}")))
                .allMatch(failure -> failure.contains("no whole reply in 300 ms"));
        load(GET);
        assertThat(List.of(send("{\"n\":2}"), send("{\"n\":3}")))
                .allMatch(failure -> failure.contains("is over 4194304 bytes"));
        load(GET.replace("enrich", "each"));
        assertThat(send("{\"n\":2}")).isEqualTo("{\"n\":2}");
    }

    @Test
    void callsACamelEndpointWithAnExchangeOfItsOwn() throws Exception {
        List<Object> seen = new ArrayList<>();
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:lookup")
                        .errorHandler(routes.noErrorHandler())
                        .process(exchange -> {
                            Message message = exchange.getMessage();
                            seen.addAll(List.of(message.getBody(), Map.copyOf(message.getHeaders())));
                            message.setBody(
                                    switch (message.getHeader("n", "", String.class)) {
                                        case "1" -> Map.of("city", "Oslo");
                                        case "2" -> "[1.50]".getBytes(UTF_8);
                                        case "3" -> null;
                                        case "4" -> throw new IOException("the table is locked");
                                        default -> throw new IllegalStateException("cannot read " + message.getBody());
                                    });
                        }));
        load(
                "[{type: enrich, configuration: {endpoint: 'direct:lookup', headers: {n: '#{value.n}'}, into: value.found}}]");
        assertThat(send("{\"n\":1}")).isEqualTo("{\"n\":1,\"found\":{\"city\":\"Oslo\"}}");
        assertThat(seen).containsExactly("{\"n\":1}", Map.of("n", "1"));
        assertThat(send("{\"n\":2}")).isEqualTo("{\"n\":2,\"found\":[1.50]}");
        assertThat(send("{\"n\":3}")).isEqualTo("{\"n\":3}");
        assertThat(send("{\"n\":4}")).contains("the call to direct:lookup failed", "the table is locked [call-failed]");
        assertThat(send("{\"n\":5}")).endsWith("failed: java.lang.IllegalStateException [call-failed]");
    }

    @Test
    void theBuilderMakesTheSameCalls() throws Exception {
        server.behaviour = request -> request.reply(200, request.body());
        uri = "direct:built";
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from(uri)
                        .process(Transform.enrich(
                                        Transform.http(server.url)
                                                .method(HttpCall.Method.PUT)
                                                .body("{\"a\": #{value.n}, \"b\": 2}"),
                                        "a")
                                .processor(context)));
        assertThat(send("{\"n\":1}")).isEqualTo("{\"n\":1,\"a\":1}");
        assertThat(server.requests.remove().method()).isEqualTo("PUT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            url: 'http://#{value.host}/'                                   | a record cannot choose the server
            url: 'http://me:word@localhost/'                               | a URL cannot hold a user or a password
            url: 'URL/#{value.a'                                           | this #{ is not closed
            url: 'URL/#{fn:nothing()}'                                     | unknown function fn:nothing
            url: URL, body: '{"a": 1#{value.n}}'                           | this is not JSON
            url: URL, method: get, body: '{}'                              | get sends no body
            url: URL, headers: {CamelHttpUri: x}                           | belongs to the HTTP client
            url: URL, endpoint: 'direct:a'                                 | give either url or endpoint
            url: URL, retry: 1                                             | unknown key retry
            endpoint: 'file:out?fileName=#{value.name}'                    | a record cannot choose the endpoint or its options
            endpoint: 'file:out', headers: {CamelFileName: '#{value.a}'}   | steers the endpoint
            endpoint: 'nothing:at-all'                                     | [bad-endpoint]
            """)
    void refusesAtLoad(String options, String message) {
        assertThatThrownBy(() -> load("[{type: each, configuration: {" + options + "}}]"))
                .rootCause()
                .hasMessageContaining(message);
    }
}
