package io.github.cameltransform.cli;

import io.github.cameltransform.format.Compression;
import io.github.cameltransform.reference.FunctionIndex;
import io.github.cameltransform.reference.PipelineSchema;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** What shell completion offers for a value. Picocli makes these on every start, so they do no work until they are asked. */
final class Candidates {
    private Candidates() {}

    abstract static class Words implements Iterable<String> {
        abstract List<String> words();

        @Override
        public Iterator<String> iterator() {
            return words().iterator();
        }
    }

    static final class CommandNames extends Words {
        @Override
        List<String> words() {
            return Commands.NAMES;
        }
    }

    /** Without their prefixes, as bash ends a word at a colon. */
    static final class FunctionNames extends Words {
        @Override
        List<String> words() {
            return FunctionsCommand.index().shortNames();
        }
    }

    static final class FunctionLanguages extends Words {
        @Override
        List<String> words() {
            return FunctionIndex.LANGUAGES;
        }
    }

    static final class Languages extends Words {
        @Override
        List<String> words() {
            return Stream.concat(PipelineSchema.LANGUAGES.stream(), Stream.of(FunctionIndex.SETTINGS))
                    .toList();
        }
    }

    static final class OutputFormats extends Words {
        @Override
        List<String> words() {
            return Stream.of(FileFormat.values())
                    .filter(format -> format != FileFormat.JSON)
                    .map(String::valueOf)
                    .toList();
        }
    }

    static final class Shells extends Words {
        @Override
        List<String> words() {
            return CompletionCommand.SHELLS;
        }
    }

    static final class Compressions extends Words {
        @Override
        List<String> words() {
            return Compression.NAMES;
        }
    }
}
