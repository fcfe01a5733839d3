package io.github.cameltransform.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.state.StateException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * What a call asks for beyond its arguments: the time, random numbers and a group's items. The answers are noted, and
 * given again when the call is replayed. A note is how often an answer was given in a row, a space and the answer.
 */
final class Outside implements ProxyExecutable {
    private static final String BETWEEN_NOTES = "\t";

    private final List<String> answers = new ArrayList<>();
    private int[] repeats = new int[4];
    private boolean replaying;
    private int next;
    private Supplier<List<byte[]>> items = List::of;

    /** For a call that is made for the first time. */
    void listen(Supplier<List<byte[]>> groupItems) {
        items = groupItems;
        answers.clear();
        replaying = false;
    }

    String notes() {
        if (answers.isEmpty()) {
            return "";
        }
        StringJoiner notes = new StringJoiner(BETWEEN_NOTES);
        for (int index = 0; index < answers.size(); index++) {
            notes.add(repeats[index] + " " + answers.get(index));
        }
        return notes.toString();
    }

    void replay(String notes) {
        answers.clear();
        for (String note : notes.isEmpty() ? new String[0] : notes.split(BETWEEN_NOTES, -1)) {
            int space = note.indexOf(' ');
            add(note.substring(space + 1), Integer.parseInt(note, 0, space, 10));
        }
        replaying = true;
        next = 0;
    }

    private void add(String answer, int times) {
        repeats = answers.size() < repeats.length ? repeats : Arrays.copyOf(repeats, 2 * repeats.length);
        repeats[answers.size()] = times;
        answers.add(answer);
    }

    @Override
    public Object execute(Value... arguments) {
        String question = arguments[0].asString();
        String answer = replaying ? again() : note(ask(question, arguments));
        return question.equals("items") ? answer : (Object) Double.valueOf(answer);
    }

    private String ask(String question, Value[] arguments) {
        return switch (question) {
            case "now" -> Long.toString(WallClock.millis());
            case "random" -> Double.toString(ThreadLocalRandom.current().nextDouble());
            default -> {
                StringJoiner array = new StringJoiner(",", "[", "]");
                items.get()
                        .subList(arguments[1].asInt(), arguments[2].asInt())
                        .forEach(item -> array.add(new String(item, UTF_8)));
                yield array.toString();
            }
        };
    }

    private String note(String answer) {
        int last = answers.size() - 1;
        if (last >= 0 && answers.get(last).equals(answer)) {
            repeats[last]++;
        } else {
            add(answer, 1);
        }
        return answer;
    }

    private String again() {
        if (next == answers.size()) {
            throw new StateException(
                    "the script does not do the same again for the same messages, so its variables cannot be rebuilt");
        }
        String answer = answers.get(next);
        next += --repeats[next] == 0 ? 1 : 0;
        return answer;
    }
}
