package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads YAML into settings. Scalars stay text, so 007 and 1.10 mean what was written. */
public final class YamlSettings {
    private static final int MAX_NODES = 200_000;
    private static final int MAX_DEPTH = 50;

    private static final Pattern VALUE_AS_COMMENT = Pattern.compile("[ \\t]+(#\\{)");

    private final SourceFile file;
    private final Faults faults;
    private final boolean beyondBasicPlane;
    private int nodes;

    private YamlSettings(SourceFile file, Faults faults) {
        this.file = file;
        this.faults = faults;
        this.beyondBasicPlane =
                file.content().codePoints().count() != file.content().length();
    }

    /** Decodes a file as YAML prescribes: UTF-8, unless a byte order mark says otherwise. */
    public static SourceFile decode(String name, InputStream bytes) throws IOException {
        StringWriter text = new StringWriter();
        try {
            new YamlUnicodeReader(bytes).transferTo(text);
        } catch (CharacterCodingException notUnicode) {
            throw new IOException("it is not UTF-8 text", notUnicode);
        }
        return new SourceFile(name, text.toString().replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** Throws a {@link LoadException} if the file is not YAML; lesser faults are collected. */
    public static Setting parse(SourceFile file, Faults faults) {
        YamlSettings reader = new YamlSettings(file, faults);
        LoadSettings options =
                LoadSettings.builder().setSchema(new CoreSchema()).build();
        try {
            Optional<Node> root = new Compose(options).composeString(file.content());
            return root.isEmpty() ? new Setting.Scalar(SourceText.at(file, 0), true) : reader.convert(root.get(), 0);
        } catch (MarkedYamlEngineException wrong) {
            throw new LoadException(reader.explain(wrong));
        } catch (ReaderException wrong) {
            String character = String.format(Locale.ROOT, "U+%04X", wrong.getCodePoint());
            int offset = Math.max(0, file.content().indexOf(wrong.getCodePoint()));
            throw new LoadException(
                    SourceText.at(file, offset).fault("yaml", "YAML does not allow the character " + character));
        } catch (YamlEngineException wrong) {
            throw new LoadException(SourceText.at(file, 0).fault("yaml", String.valueOf(wrong.getMessage())));
        } catch (StackOverflowError tooDeep) {
            throw reader.overLimit();
        }
    }

    private Diagnostic explain(MarkedYamlEngineException wrong) {
        String context = wrong.getContext() == null || wrong.getContext().isEmpty() ? "" : ", " + wrong.getContext();
        int offset = offset(wrong.getProblemMark());
        String problem = String.valueOf(wrong.getProblem());
        String hint = "";
        if (problem.contains("mapping values are not allowed")) {
            hint = "check the indentation, and put quotes around text that holds a colon and a space";
        } else if (problem.contains("unknown escape character")) {
            hint = "between double quotes, write a backslash as \\\\";
        }
        return SourceText.at(file, offset)
                .fault("yaml", "this is not YAML: " + problem + context)
                .withHint(hint);
    }

    private LoadException overLimit() {
        return new LoadException(SourceText.at(file, 0)
                .fault(
                        "over-limit",
                        "with its aliases expanded, the file has over " + MAX_NODES + " nodes or " + MAX_DEPTH
                                + " levels"));
    }

    private Setting convert(Node node, int depth) {
        if (++nodes > MAX_NODES || depth > MAX_DEPTH) {
            throw overLimit();
        }
        int start = offset(node.getStartMark());
        if (start < file.content().length()
                && file.content().charAt(start) == '!'
                && !file.content().startsWith("!!", start)) {
            // YAML would drop it, and "! value.done" would turn into its opposite.
            faults.add(SourceText.at(file, start)
                    .fault("yaml", "YAML reads ! as a tag")
                    .withHint("put the text in quotes"));
            return new Setting.Scalar(SourceText.FAULTY, false);
        }
        if (node instanceof ScalarNode scalar) {
            Matcher comment = VALUE_AS_COMMENT
                    .matcher(file.content())
                    .region(offset(node.getEndMark()), file.content().length());
            if (scalar.isPlain() && comment.lookingAt()) {
                faults.add(SourceText.at(file, comment.start(1))
                        .fault("yaml", "YAML reads what follows a space and a # as a comment")
                        .withHint("put the text in quotes"));
                return new Setting.Scalar(SourceText.FAULTY, false);
            }
            return new Setting.Scalar(
                    text(scalar), scalar.isPlain() && !file.content().startsWith("!!str", start));
        }
        if (node instanceof SequenceNode sequence) {
            List<Setting> items = new ArrayList<>();
            sequence.getValue().forEach(item -> items.add(convert(item, depth + 1)));
            return new Setting.Sequence(SourceText.at(file, start), items);
        }
        Map<String, Setting.Entry> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : ((MappingNode) node).getValue()) {
            Setting key = convert(tuple.getKeyNode(), depth + 1);
            Setting.Entry entry = new Setting.Entry(key.place(), convert(tuple.getValueNode(), depth + 1));
            if (!(key instanceof Setting.Scalar)) {
                faults.add(key.place().fault("yaml", "a key must be text").withHint("put text with { or [ in quotes"));
            } else if (entries.put(key.place().text(), entry) != null) {
                faults.add(key.place().fault("repeated-key", key.place() + " is given twice"));
            }
        }
        return new Setting.Mapping(SourceText.at(file, start), entries);
    }

    private int offset(Optional<Mark> mark) {
        int codePoints = mark.map(Mark::getIndex).orElse(0);
        return beyondBasicPlane ? file.content().offsetByCodePoints(0, codePoints) : codePoints;
    }

    private SourceText text(ScalarNode scalar) {
        return new SourceText(scalar.getValue(), file, position -> align(scalar, position));
    }

    /** Walks the scalar's text and its written form side by side, past quotes, escapes and indentation. */
    private int align(ScalarNode scalar, int position) {
        String written = file.content();
        String text = scalar.getValue();
        ScalarStyle style = scalar.getScalarStyle();
        int end = offset(scalar.getEndMark());
        int cursor = offset(scalar.getStartMark());
        if (style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED) {
            cursor = Math.max(cursor, written.indexOf('\n', cursor));
        }
        cursor += style == ScalarStyle.PLAIN ? 0 : 1;
        for (int index = 0; index < text.length() && index <= position && cursor < end; ) {
            char wanted = text.charAt(index);
            char found = written.charAt(cursor);
            boolean escape = style == ScalarStyle.DOUBLE_QUOTED && found == '\\';
            int width = style == ScalarStyle.SINGLE_QUOTED && found == '\'' ? 2 : 1;
            if (escape) {
                width = 2 + Map.of('x', 2, 'u', 4, 'U', 8).getOrDefault(written.charAt(cursor + 1), 0);
            }
            if (escape ? written.charAt(cursor + 1) != '\n' : found == wanted || (wanted == ' ' && found == '\n')) {
                if (index == position) {
                    break;
                }
                index += escape ? Character.charCount(text.codePointAt(index)) : 1;
            }
            cursor += width;
        }
        return Math.min(cursor, end);
    }
}
