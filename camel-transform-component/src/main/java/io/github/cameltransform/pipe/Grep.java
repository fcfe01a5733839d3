package io.github.cameltransform.pipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.cameltransform.call.Template;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The condition of grep. */
final class Grep {
    private static final String USAGE = "grep [-kv] PATTERN or [ PREDICATE ], with text that has spaces in quotes";

    private Grep() {}

    /** For a command whose path has been taken out. */
    static Condition compile(Command command) {
        boolean both = command.flag("-kv", "-vk");
        boolean byKey = command.flag("-k", "--by-key") || both;
        boolean inverted = command.flag("-v", "--invert-match") || both;
        Formula subject = byKey ? TransformRecord::key : TransformRecord::value;
        Predicates predicates =
                new Predicates(command.scope, subject, byKey ? FieldRead.Root.KEY : FieldRead.Root.VALUE);
        List<Condition> conditions = new ArrayList<>();
        command.takePredicates().forEach(written -> conditions.add(predicates.compile(written)));
        for (Word word : command.operands(conditions.isEmpty() ? 1 : 0, 1, USAGE)) {
            Template.Hole pattern =
                    word.template().isOneHole() ? word.template().holes().get(0) : word.hole();
            conditions.add(record -> {
                String text = pattern.text(record);
                return text != null && hasLeafWith(subject.evaluate(record), text);
            });
        }
        Condition matches = Predicates.all(conditions);
        return record -> (byKey || record.value() != null) && matches.test(record) != inverted;
    }

    private static boolean hasLeafWith(@Nullable Object value, String pattern) {
        BrokenJson.refuse(value);
        if (value instanceof Struct struct) {
            return anyHas(struct.storedMembers().values(), pattern);
        } else if (value instanceof List<?> list) {
            return anyHas(list, pattern);
        }
        // In binary data, or in text that is not UTF-8, what is ASCII can still be found.
        return value != null
                && contains(
                        value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : Template.plain(value), pattern);
    }

    private static boolean anyHas(Collection<?> stored, String pattern) {
        for (Object element : stored) {
            if (hasLeafWith(Deferred.resolve(element), pattern)) {
                return true;
            }
        }
        return false;
    }

    /** Ignores case, letter by letter and in no locale. */
    static boolean contains(String text, String pattern) {
        int first = pattern.isEmpty() ? Character.MAX_VALUE : pattern.charAt(0);
        for (int start = 0; start <= text.length() - pattern.length(); start++) {
            // Two ASCII characters that differ in more than this bit are different letters.
            boolean differs =
                    first < 0x80 && text.charAt(start) < 0x80 && (text.charAt(start) | 0x20) != (first | 0x20);
            if (!differs && text.regionMatches(true, start, pattern, 0, pattern.length())) {
                return true;
            }
        }
        return false;
    }
}
