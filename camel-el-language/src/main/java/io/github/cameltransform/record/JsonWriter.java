package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes stored values as UTF-8 JSON into a growing buffer. What came in as JSON is copied, not encoded again. */
public final class JsonWriter {
    private static final byte[] NO_BYTES = {};
    private static final int LARGEST_SPARE = 1 << 16;

    /** Plain arrays only, so that a pooled thread does not keep our class loader alive. */
    private static final ThreadLocal<byte[][]> SPARE = ThreadLocal.withInitial(() -> new byte[][] {NO_BYTES});

    private byte[] buffer;
    private int size;

    public JsonWriter(int capacity) {
        buffer = new byte[capacity];
    }

    private JsonWriter(byte[] buffer) {
        this.buffer = buffer;
    }

    /** What the content writes, as text or as bytes. It goes through a buffer that the thread uses again. */
    static Object render(Consumer<JsonWriter> content, int expectedSize, boolean asText) {
        byte[][] spare = SPARE.get();
        byte[] kept = spare[0];
        // Taken out, as writing a value can render another.
        spare[0] = NO_BYTES;
        JsonWriter writer = new JsonWriter(kept.length >= expectedSize ? kept : new byte[expectedSize]);
        content.accept(writer);
        spare[0] = writer.buffer.length <= LARGEST_SPARE ? writer.buffer : kept;
        return asText ? writer.toString() : Arrays.copyOf(writer.buffer, writer.size);
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void writeTo(OutputStream stream, int from, int to) throws IOException {
        stream.write(buffer, from, to - from);
    }

    @Override
    public String toString() {
        return new String(buffer, 0, size, UTF_8);
    }

    public void value(@Nullable Object stored) {
        if (stored instanceof String text) {
            string(text);
        } else if (stored instanceof Struct struct) {
            struct(struct);
        } else if (stored instanceof JsonSpan span) {
            copy(span.bytes, span.start, span.end);
        } else if (stored instanceof Number number) {
            number(number);
        } else if (stored == null || stored instanceof Boolean) {
            ascii(stored == null ? "null" : (Boolean) stored ? "true" : "false");
        } else if (stored instanceof Deferred deferred) {
            value(deferred.decode());
        } else if (stored instanceof byte[] bytes) {
            string(Base64.getEncoder().encodeToString(bytes));
        } else if (stored instanceof List<?> list) {
            list(list);
        } else {
            string(Values.text(stored));
        }
    }

    public void member(boolean afterAnother, String name, @Nullable Object stored) {
        if (afterAnother) {
            character(',');
        }
        string(name);
        character(':');
        value(stored);
    }

    void member(boolean afterAnother, FieldName name, @Nullable Object stored) {
        byte[] start = name.memberStart();
        if (start == null) {
            member(afterAnother, name.text(), stored);
            return;
        }
        if (afterAnother) {
            character(',');
        }
        copy(start, 0, start.length);
        value(stored);
    }

    public void character(char ascii) {
        reserve(1);
        buffer[size++] = (byte) ascii;
    }

    /** Takes the white space out of what was written from this position on, if it holds a line break. */
    public void fitOnLine(int from) {
        int position = ByteSearch.control(buffer, from, size);
        while (position < size && buffer[position] == '\t') {
            position = ByteSearch.control(buffer, position + 1, size);
        }
        if (position < size) {
            removeSpace(from);
        }
    }

    void removeSpace(int from) {
        int kept = from;
        boolean inString = false;
        boolean escaped = false;
        for (int position = from; position < size; position++) {
            byte next = buffer[position];
            if (inString || !Json.isSpace(next)) {
                buffer[kept++] = next;
            }
            inString ^= next == '"' && !escaped;
            escaped = next == '\\' && !escaped;
        }
        size = kept;
    }

    /** Adds the bytes as they are. */
    public void copy(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, buffer, size, to - from);
        size += to - from;
    }

    private void struct(Struct struct) {
        switch (struct) {
            case EditedObject edited when edited.base instanceof JsonObject base -> base.write(edited, this);
            case EditedObject edited
            when edited.base.isEmpty() -> {
                character('{');
                int first = size;
                for (EditedObject edit : edited.edits()) {
                    if (edit.content != Struct.MISSING) {
                        member(size > first, edit.name, edit.content);
                    }
                }
                character('}');
            }
            case Row row -> {
                character('{');
                for (int index = 0; index < row.values.length; index++) {
                    member(index > 0, row.header.names[index], row.values[index]);
                }
                character('}');
            }
            case JsonObject object -> copy(object.bytes, object.start, object.end);
            default -> {
                character('{');
                int first = size;
                for (Map.Entry<String, @Nullable Object> member :
                        struct.storedMembers().entrySet()) {
                    member(size > first, member.getKey(), member.getValue());
                }
                character('}');
            }
        }
    }

    private void list(List<?> list) {
        JsonArray layout = StoredList.layoutOf(list);
        if (list instanceof JsonArray array) {
            copy(array.bytes, array.start, array.end);
        } else if (layout != null) {
            layout.write((StoredList) list, this);
        } else {
            character('[');
            for (int index = 0; index < list.size(); index++) {
                if (index > 0) {
                    character(',');
                }
                value(StoredList.stored(list, index));
            }
            character(']');
        }
    }

    private void number(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            reserve(20);
            size = NumberOutput.outputLong(number.longValue(), buffer, size);
        } else if (number instanceof Fraction fraction) {
            copy(fraction.bytes, fraction.start, fraction.end);
        } else if (!(number instanceof Double value && shortDouble(value))) {
            Numbers.requireFinite(number);
            ascii(Numbers.text(number));
        }
    }

    /** Writes a double of at most four decimal places, as most amounts are, without the search for its shortest digits. */
    private boolean shortDouble(double value) {
        double magnitude = Math.abs(value);
        long scaled = (long) (magnitude * 10_000 + 0.5);
        // Outside this range Java's form has an exponent.
        if (!(magnitude >= 1e-3 && magnitude < 1e7) || scaled / 10_000.0 != magnitude) {
            return false;
        }
        reserve(20);
        if (value < 0) {
            buffer[size++] = '-';
        }
        int point = NumberOutput.outputInt((int) (scaled / 10_000), buffer, size);
        // The leading 1 keeps the fraction's leading zeros, and gives its place to the point.
        size = NumberOutput.outputInt((int) (scaled % 10_000) + 10_000, buffer, point);
        buffer[point] = '.';
        while (size > point + 2 && buffer[size - 1] == '0') {
            size--;
        }
        return true;
    }

    private void ascii(String text) {
        reserve(text.length());
        for (int index = 0; index < text.length(); index++) {
            buffer[size + index] = (byte) text.charAt(index);
        }
        size += text.length();
    }

    private void string(String text) {
        int length = text.length();
        reserve(length + 2);
        byte[] target = buffer;
        int first = size + 1;
        target[size] = '"';
        int index = 0;
        for (; index < length; index++) {
            char next = text.charAt(index);
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                break;
            }
            target[first + index] = (byte) next;
        }
        size = first + index;
        while (index < length) {
            int codePoint = text.codePointAt(index);
            codePoint(codePoint);
            index += Character.charCount(codePoint);
        }
        character('"');
    }

    private void codePoint(int codePoint) {
        int shortEscape = codePoint > '\\' ? -1 : "\"\\\n\r\t\b\f".indexOf(codePoint);
        if (shortEscape >= 0) {
            character('\\');
            character("\"\\nrtbf".charAt(shortEscape));
        } else if (codePoint < ' ' || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
            // Half of a surrogate pair has no UTF-8 form, but JSON can carry it.
            ascii(String.format(Locale.ROOT, "\\u%04x", codePoint));
        } else if (codePoint < 0x80) {
            character((char) codePoint);
        } else {
            int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
            reserve(4);
            buffer[size++] = (byte) ((0xFF80 >> following) | (codePoint >> (6 * following)));
            for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
                buffer[size++] = (byte) (0x80 | ((codePoint >> shift) & 0x3F));
            }
        }
    }

    private void reserve(int more) {
        if (more > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(size + more + 16, buffer.length * 2));
        }
    }
}
