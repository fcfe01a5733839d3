package com.example;

import static io.github.cameltransform.route.Transform.compute;
import static io.github.cameltransform.route.Transform.dropFields;
import static io.github.cameltransform.route.Transform.field;
import static io.github.cameltransform.route.Transform.pipeline;

import io.github.cameltransform.record.FieldType;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

public class Orders extends RouteBuilder {
    public static void main(String[] arguments) throws Exception {
        Main main = new Main();
        main.configure().addRoutesBuilder(new Orders());
        main.run(arguments);
    }

    @Override
    public void configure() {
        Processor tidy = pipeline("tidy")
                .step(compute(field("value.total", "fn:decimalFromNumber(value.price) * value.quantity")
                        .type(FieldType.DECIMAL)))
                .step(dropFields("card.number"))
                .processor(getContext());

        from("file:inbox?noop=true")
                .split(body().tokenize("\n"))
                .filter()
                .language("el", "value.status != 'test'")
                .process(tidy)
                .log("${body}");
    }
}
