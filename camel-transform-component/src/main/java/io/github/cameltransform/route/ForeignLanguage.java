package io.github.cameltransform.route;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Trees;
import java.util.Objects;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Message;
import org.apache.camel.Predicate;
import org.apache.camel.spi.Language;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** Runs a Camel language on a scratch exchange that holds a copy of the record, so it cannot change the real one. */
final class ForeignLanguage implements RecordLanguage {
    private final String name;
    private final Language language;
    private final CamelContext context;
    private final HostValues host;

    ForeignLanguage(String name, Language language, CamelContext context) {
        this.name = name;
        this.language = language;
        this.context = context;
        this.host = new MessageRecords(context).host();
    }

    @Override
    public Formula formula(SourceText source) {
        Expression expression = compile(source, text -> {
            Expression created = language.createExpression(text);
            created.init(context);
            return created;
        });
        return record -> host.read(run(record, exchange -> expression.evaluate(exchange, Object.class)));
    }

    @Override
    public Condition condition(SourceText source) {
        Predicate predicate = compile(source, text -> {
            Predicate created = language.createPredicate(text);
            created.initPredicate(context);
            return created;
        });
        return record -> Objects.equals(run(record, predicate::matches), true);
    }

    private <T> T compile(SourceText source, Function<String, T> compiler) {
        try {
            return compiler.apply(source.text().strip());
        } catch (RuntimeException wrong) {
            if (name.matches("java|joor")
                    && ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
                throw new LoadException(source.fault(
                                "needs-jdk", "the language " + name + " needs a JDK, and this Java has no compiler")
                        .withHint("point JAVA_HOME at a JDK, or write it in el"));
            }
            // javac's report names a generated file and line, which would only confuse.
            String message = String.valueOf(rootCause(wrong).getMessage())
                    .replaceFirst("(?s)^Compilation error: .*?: error: ", "");
            throw new LoadException(source.fault(
                    "syntax",
                    name + " refuses this: " + message.lines().findFirst().orElse("")));
        }
    }

    private @Nullable Object run(TransformRecord record, Function<Exchange, @Nullable Object> evaluation) {
        Exchange exchange = exchangeFor(record);
        try {
            return evaluation.apply(exchange);
        } catch (RuntimeException failure) {
            Throwable cause = rootCause(failure);
            throw new TransformException(
                    ErrorCode.EXPRESSION_FAILED, "the " + name + " expression threw " + cause, cause);
        }
    }

    private Exchange exchangeFor(TransformRecord record) {
        // We cannot tell which fields it reads, and they must not all seem to be missing.
        BrokenJson.refuse(record.value());
        Exchange exchange = new DefaultExchange(context);
        Message message = exchange.getMessage();
        Message origin = MessageRecords.origin(record);
        if (origin != null) {
            Exchange original = origin.getExchange();
            exchange.getProperties().putAll(original.getProperties());
            if (original.hasVariables()) {
                original.getVariables().forEach(exchange::setVariable);
            }
            origin.getHeaders().forEach((header, value) -> {
                if (KafkaHeaders.belongsToCamel(header)) {
                    message.setHeader(header, value);
                }
            });
        }
        record.properties().forEach((property, value) -> message.setHeader(property, Trees.copy(value)));
        message.setHeader(KafkaHeaders.KEY, Trees.copy(record.key()));
        message.setHeader(KafkaHeaders.TOPIC, record.topicName());
        message.setHeader(KafkaHeaders.OVERRIDE_TOPIC, record.destinationTopic());
        message.setHeader(KafkaHeaders.TIMESTAMP, record.eventTime());
        message.setBody(Trees.copy(record.value()));
        return exchange;
    }

    private static Throwable rootCause(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause;
    }
}
