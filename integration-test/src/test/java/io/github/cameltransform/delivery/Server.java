package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTP server on loopback, which notes each request and answers as it is told. */
public final class Server implements AutoCloseable {
    /** A request. The target is its path and query as they were sent, and the attempt counts those with this target and body. */
    public record Request(
            String method,
            String target,
            Headers headers,
            String body,
            int attempt,
            long millis,
            HttpExchange exchange) {
        public void reply(int status, String content) throws IOException {
            byte[] bytes = content.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }

        /** The path's last segment. */
        int number() {
            return Integer.parseInt(target.substring(target.lastIndexOf('/') + 1));
        }
    }

    /** One that does not reply hangs up. */
    public interface Behaviour {
        void answer(Request request) throws Exception;
    }

    public final String url;
    public volatile Behaviour behaviour = request -> request.reply(200, "{}");
    final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    final Set<Integer> connections = ConcurrentHashMap.newKeySet();
    final AtomicInteger mostInFlight = new AtomicInteger();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final Map<String, Integer> attempts = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    public Server() {
        // Or each reply would wait 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String target = exchange.getRequestURI().toString();
        Request request = new Request(
                exchange.getRequestMethod(),
                target,
                exchange.getRequestHeaders(),
                body,
                attempts.merge(target + body, 1, Integer::sum),
                System.currentTimeMillis(),
                exchange);
        requests.add(request);
        connections.add(exchange.getRemoteAddress().getPort());
        mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        try {
            behaviour.answer(request);
        } catch (Exception failure) {
            throw new IOException(failure);
        } finally {
            inFlight.decrementAndGet();
        }
        exchange.close();
    }

    /** Answers {"twice":2n} for a path that ends in n. The first so many requests wait until all of them have come. */
    void doubleOnceTogether(int together) {
        CountDownLatch arrived = new CountDownLatch(together);
        behaviour = request -> {
            arrived.countDown();
            boolean overlapped = arrived.await(20, TimeUnit.SECONDS);
            // Later ones tend to answer first.
            Thread.sleep(7 - request.number() % 8);
            request.reply(overlapped ? 200 : 400, "{\"twice\":" + 2 * request.number() + "}");
        };
    }

    List<String> bodies() {
        return requests.stream().map(Request::body).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
