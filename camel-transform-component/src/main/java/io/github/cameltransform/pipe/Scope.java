package io.github.cameltransform.pipe;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.call.Template;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.settings.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables at one place in a pipe: those of the blocks around it, those of let, and the parameters. */
final class Scope {
    private static final Pattern VARIABLE =
            Pattern.compile("\\$([\\p{L}\\p{M}\\p{N}_-]++)((?:\\.[\\p{L}\\p{M}\\p{N}_-]++|\\[\\d{1,9}])*+)");
    private static final Pattern SPECIAL = Pattern.compile("\\\\\"|#\\{\\s*(?=\\$)(?:(" + VARIABLE + ")\\s*})?");

    final PipeSyntax syntax;
    final Faults faults;
    private final Parameters parameters;
    private final Map<String, Word> constants;
    private final List<String> blocks;
    private final List<FieldRead> reads;
    private final Set<String> faulty;

    Scope(PipeSyntax syntax, Parameters parameters, Faults faults) {
        this(syntax, parameters, faults, new HashMap<>(), List.of(), new ArrayList<>(), new HashSet<>());
    }

    private Scope(
            PipeSyntax syntax,
            Parameters parameters,
            Faults faults,
            Map<String, Word> constants,
            List<String> blocks,
            List<FieldRead> reads,
            Set<String> faulty) {
        this.faulty = faulty;
        this.reads = reads;
        this.syntax = syntax;
        this.parameters = parameters;
        this.faults = faults;
        this.constants = constants;
        this.blocks = blocks;
    }

    /** The scope in a block. */
    Scope inside(SourceText name) {
        checkName(name);
        return new Scope(
                syntax,
                parameters,
                faults,
                constants,
                Stream.concat(blocks.stream(), Stream.of(name.text())).toList(),
                reads,
                faulty);
    }

    /** The field that a word names in a command's records. In a block, those are replies and not the pipe's own. */
    FieldPath field(Word word, FieldRead.Root root) {
        FieldPath path = word.field(faults);
        if (blocks.isEmpty()) {
            reads.add(FieldRead.of(root, path, word.place()));
        }
        return path;
    }

    /** The fields of the pipe's records that have been named since the last call. */
    List<FieldRead> takeReads() {
        List<FieldRead> taken = List.copyOf(reads);
        reads.clear();
        return taken;
    }

    /** A parameter that was given wins, as it does over a default in a pipeline file. */
    void let(SourceText name, Word word) {
        checkName(name);
        Word given = parameters.isGiven(name.text()) ? parameter(name, name.text()) : null;
        // Text by its default, so 1.10 stays 1.10.
        boolean isText = word.value().evaluate(Constant.NO_RECORD) instanceof String;
        constants.put(name.text(), given == null ? word : isText ? Word.quoted(given.template()) : given);
    }

    /** Defines a name whose value has a fault already. */
    void letFaulty(String name) {
        faulty.add(name);
    }

    private void checkName(SourceText name) {
        if (!name.text().matches("[\\p{L}_][\\p{L}\\p{M}\\p{N}_-]*")) {
            faults.add(name.fault("syntax", "this is not a name for a variable")
                    .withHint("start with a letter, and use no dots or slashes"));
        }
    }

    Word word(PipeParser.AtomContext atom) {
        SourceText written = syntax.place(atom);
        if (atom.VARIABLE() != null) {
            return variable(written);
        } else if (atom.LITERAL() != null) {
            return Word.quoted(new Template(
                    written, List.of(written.text().substring(1, written.text().length() - 1)), List.of()));
        }
        return atom.STRING() != null ? Word.quoted(interpolated(written)) : Word.bare(written);
    }

    private Template interpolated(SourceText written) {
        List<String> literals = new ArrayList<>();
        List<Template.Hole> holes = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int end = written.text().length() - 1;
        int position = 1;
        for (Matcher special = SPECIAL.matcher(written.text()).region(1, end);
                special.find();
                position = special.end()) {
            literal.append(written.text(), position, special.start());
            if (special.group().startsWith("\\")) {
                literal.append('"');
            } else if (special.group(1) == null) {
                faults.add(written.fault(special.start(), special.end() + 1, "syntax", "this is not a variable")
                        .withHint("write #{$name} or #{$name.field}"));
            } else {
                literals.add(literal.toString());
                literal.setLength(0);
                holes.add(
                        variable(written.part(special.start(1), special.end(1))).hole());
            }
        }
        literals.add(literal.append(written.text(), position, end).toString());
        return new Template(written, literals, holes);
    }

    private Word variable(SourceText written) {
        Matcher parts = VARIABLE.matcher(written.text());
        String name = parts.matches() ? parts.group(1) : "";
        String dotted = written.text().substring(1);
        int depth = blocks.lastIndexOf(name);
        if (depth >= 0) {
            FieldPath path = name.equals(dotted)
                    ? new FieldPath(List.of())
                    : Word.bare(written.part(name.length() + 1, written.text().length()))
                            .field(faults);
            if (depth == 0) {
                reads.add(FieldRead.of(FieldRead.Root.VALUE, path, written));
            }
            int levels = blocks.size() - depth;
            Formula value = record -> path.read(Block.outer(record, levels).value());
            return new Word(written, Template.of(new Template.Hole(written, value, null)), value, false);
        } else if (faulty.contains(name)) {
            return Word.bare(SourceText.FAULTY);
        } else if (constants.containsKey(dotted)) {
            return requireNonNull(constants.get(dotted)).at(written);
        } else if (dotted.matches("[\\p{L}_][^\\[]*") && parameters.hasValue(dotted)) {
            return parameter(written, dotted);
        }
        Set<String> known = new TreeSet<>(blocks);
        known.addAll(constants.keySet());
        faults.add(
                constants.containsKey(name)
                        ? written.fault("bad-path", "$" + name + " has no fields")
                                .withHint("in double quotes, write #{$" + name + "} and then the rest")
                        : written.fault("unknown-variable", "$" + name + " is not defined")
                                .suggesting(name, known, "define it with let, or give it as a parameter"));
        return Word.bare(SourceText.FAULTY);
    }

    private Word parameter(SourceText use, String name) {

        Template.Hole hole = Template.Hole.ofSetting(use.becomes("${" + name + "}"), parameters, faults);
        return new Word(
                use, new Template(use, List.of(requireNonNull(hole.constant())), List.of()), hole.value(), false);
    }
}
