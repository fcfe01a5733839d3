package com.example;

import org.apache.camel.builder.RouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Orders extends RouteBuilder {
    public static void main(String[] arguments) {
        SpringApplication.run(Orders.class, arguments);
    }

    @Override
    public void configure() {
        from("file:inbox?noop=true")
                .split(body().tokenize("\n"))
                .filter()
                .language("el", "value.status != 'test'")
                .to("transform:classpath:tidy.yaml")
                .log("${body}");
    }
}
