package io.github.cameltransform.pipe;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.pipeline.Scalars;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command as it was written, with its arguments sorted by their kind. */
final class Command {
    final SourceText name;
    final Scope scope;
    final List<Word> words = new ArrayList<>();
    private final List<PipeParser.EitherContext> predicates = new ArrayList<>();
    private final List<PipeParser.BlockContext> blocks = new ArrayList<>();
    private final Set<String> flags = new LinkedHashSet<>();

    Command(PipeParser.CommandContext written, Scope scope) {
        this.scope = scope;
        name = scope.syntax.place(written.WORD().getSymbol());
        int wordEnd = written.getStart().getStopIndex();
        for (PipeParser.ArgumentContext argument : written.argument()) {
            if (argument.atom() == null) {
                wordEnd = -1;
                if (argument.block() != null) {
                    blocks.add(argument.block());
                } else {
                    predicates.add(argument.either());
                }
                continue;
            }
            Word word = scope.word(argument.atom());
            if (argument.getStart().getStartIndex() == wordEnd + 1) {
                // A shell would make one word of the two.
                fault(word.place(), "this touches the word before it", "put a space between them, or write \"a#{$b}\"");
            } else {
                words.add(word);
            }
            wordEnd = argument.getStop().getStopIndex();
        }
    }

    void fault(SourceText place, String message, String hint) {
        scope.faults.add(place.fault("bad-argument", message).withHint(hint));
    }

    /** Takes out a flag that has no value. */
    boolean flag(String... spellings) {
        Collections.addAll(flags, spellings);
        return words.removeIf(word ->
                word.isFlag() && List.of(spellings).contains(word.place().text()));
    }

    /** Takes out a flag wherever it stands, and gives the word after each. */
    List<Word> values(String... spellings) {
        Collections.addAll(flags, spellings);
        List<Word> values = new ArrayList<>();
        for (int index = 0; index < words.size(); ) {
            Word word = words.get(index);
            if (!word.isFlag() || !List.of(spellings).contains(word.place().text())) {
                index++;
                continue;
            }
            words.remove(index);
            if (index == words.size() || words.get(index).isFlag()) {
                fault(word.place(), word.place() + " needs a value", "");
            } else {
                values.add(words.remove(index));
            }
        }
        return values;
    }

    @Nullable
    Word value(String... spellings) {
        List<Word> values = values(spellings);
        values.stream()
                .skip(1)
                .forEach(again -> fault(again.place(), spellings[spellings.length - 1] + " takes one value", ""));
        return values.isEmpty() ? null : values.get(0);
    }

    @Nullable
    Duration duration(String flag) {
        Word word = value(flag);
        return word == null ? null : Scalars.duration(word.text(scope.faults), flag, scope.faults);
    }

    @Nullable
    Integer number(String flag, int least) {
        Word word = value(flag);
        return word == null ? null : Scalars.number(word.text(scope.faults), flag, least, scope.faults);
    }

    List<PipeParser.EitherContext> takePredicates() {
        List<PipeParser.EitherContext> taken = List.copyOf(predicates);
        predicates.clear();
        return taken;
    }

    PipeParser.@Nullable BlockContext takeBlock() {
        return blocks.isEmpty() ? null : blocks.remove(0);
    }

    /** For when the flags are taken out: refuses any other, and gives the words that are left, of which there must be so many. */
    List<Word> operands(int least, int most, String usage) {
        List<Word> operands = new ArrayList<>();
        for (Word word : words) {
            if (word.isFlag()) {
                scope.faults.add(word.place()
                        .fault("unknown-flag", name + " has no flag " + word.place())
                        .suggesting(
                                word.place().text(),
                                flags.stream()
                                        .filter(flag -> flag.startsWith("--"))
                                        .toList(),
                                "write " + usage));
            } else {
                operands.add(word);
            }
        }
        Stream.concat(predicates.stream(), blocks.stream())
                .forEach(part -> fault(scope.syntax.place(part), name + " does not take this", "write " + usage));
        // After an unknown flag, its value would seem to be one too many.
        if (operands.size() > most && operands.size() == words.size()) {
            fault(operands.get(most).place(), name + " has too many arguments", "write " + usage);
        } else if (operands.size() < least) {
            fault(name, name + " lacks an argument", "write " + usage);
            operands.addAll(Collections.nCopies(least - operands.size(), Word.bare(SourceText.FAULTY)));
        }
        return operands;
    }
}
