package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Functions on the text of a path. None touches the disk. */
final class FileFunctions {
    @Fn(
            doc = "The part after the last `/` or `\\`.",
            examples = @Example(expression = "file:fileName('/in/a.csv')", result = "\"a.csv\""))
    public static @Nullable String fileName(String path) {
        return path.isEmpty() ? null : FilenameUtils.getName(path);
    }

    @Fn(
            doc = "The part after the name's last dot, or empty text.",
            examples = @Example(expression = "file:fileExtension('/in/a.csv.gz')", result = "\"gz\""))
    public static @Nullable String fileExtension(String path) {
        return path.isEmpty() ? null : FilenameUtils.getExtension(path);
    }

    @Fn(
            doc = "The path without its extension and that dot.",
            examples = @Example(expression = "file:removeExtension('/in/a.csv')", result = "\"/in/a\""))
    public static @Nullable String removeExtension(String path) {
        return path.isEmpty() ? null : FilenameUtils.removeExtension(path);
    }

    @Fn(
            doc = "The folder, without a closing separator.",
            examples = @Example(expression = "file:parentPath('/in/new/a.csv')", result = "\"/in/new\""))
    public static @Nullable String parentPath(String path) {
        return path.isEmpty() ? null : FilenameUtils.getFullPathNoEndSeparator(path);
    }

    @Fn(
            doc = "One element, from 0, or from the end if the index is negative; null if there is none.",
            examples = @Example(expression = "file:pathElement('/in/new/a.csv', -2)", result = "\"new\""))
    public static @Nullable String pathElement(String path, int index) {
        List<String> elements = Stream.of(path.split("[/\\\\]"))
                .filter(element -> !element.isEmpty())
                .toList();
        int position = index < 0 ? elements.size() + index : index;
        return position >= 0 && position < elements.size() ? elements.get(position) : null;
    }
}
