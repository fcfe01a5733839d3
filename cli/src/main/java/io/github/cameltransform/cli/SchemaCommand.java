package io.github.cameltransform.cli;

import io.github.cameltransform.reference.PipelineSchema;
import picocli.CommandLine.Command;

@Command(
        name = "schema",
        description = "Prints the JSON Schema of pipeline files, for editors.",
        footer = "%nExample:%n  camel-transform schema > pipeline.schema.json")
final class SchemaCommand implements Runnable {
    private final Console console;

    SchemaCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        console.print(PipelineSchema.json());
    }
}
