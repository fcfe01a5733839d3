package io.github.cameltransform.workbench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A preview for the terminal. */
public final class PreviewText {
    /** One long name must not push all other rows out of sight. */
    private static final int WIDEST_COLUMN = 48;

    private final Preview preview;
    private final boolean coloured;
    private final StringBuilder text = new StringBuilder();

    private PreviewText(Preview preview, boolean coloured) {
        this.preview = preview;
        this.coloured = coloured;
    }

    /** The records, and then the fields around one step or, without one, around the whole pipeline. */
    public static String render(Preview preview, @Nullable String step, boolean coloured) {
        PreviewText page = new PreviewText(preview, coloured);
        preview.journeys.forEach(page::journey);
        String subject = step == null ? "" : " step \"" + preview.display.text(step) + "\"";
        page.fields("fields before" + subject, step == null ? preview.input : preview.step(step).before);
        page.line();
        page.fields("fields after" + subject, step == null ? preview.output : preview.step(step).after);
        return page.text.toString();
    }

    private void journey(Preview.Journey journey) {
        line(Ink.STRONG.paint(journey.title(), coloured), Ink.FAINT.paint(journey.place(), coloured));
        if (!journey.record().isEmpty()) {
            line("", journey.record());
        }
        for (Preview.Visit visit : journey.visits()) {
            String outcome = paint(visit.outcome());
            line("", Ink.NAME.paint(visit.step(), coloured) + (outcome.isEmpty() ? "" : ": " + outcome));
            visit.details().forEach(detail -> line("", "", paint(detail)));
        }
        line();
    }

    private void fields(String title, Fields fields) {
        line(Ink.STRONG.paint(title, coloured));
        if (fields.isEmpty()) {
            line("", Ink.FAINT.paint("no record gets here", coloured));
            return;
        }
        List<Fields.Row> rows = new ArrayList<>(List.of(new Fields.Row("el", "spark-sql", "type", "example")));
        rows.addAll(fields.rows(new Display(preview.display.secrets(), 40)));
        List<Function<Fields.Row, String>> columns = Stream.<Function<Fields.Row, String>>of(
                        Fields.Row::el, Fields.Row::sparkSql, Fields.Row::type)
                .map(cell -> padded(cell, rows))
                .toList();
        for (int index = 0; index < rows.size(); index++) {
            Fields.Row row = rows.get(index);
            String cells =
                    columns.stream().map(column -> column.apply(row) + "  ").collect(Collectors.joining())
                            + row.example();
            line("", (index == 0 ? Ink.FAINT : Ink.PLAIN).paint(cells, coloured));
        }
    }

    private static Function<Fields.Row, String> padded(Function<Fields.Row, String> cell, List<Fields.Row> rows) {
        int width = rows.stream()
                .map(cell)
                .mapToInt(String::length)
                .filter(length -> length <= WIDEST_COLUMN)
                .max()
                .orElse(0);
        return cell.andThen(content -> content + " ".repeat(Math.max(0, width - content.length())));
    }

    private String paint(Line line) {
        return line.ink().paint(line.text(), coloured);
    }

    private void line(String... parts) {
        text.append(String.join("  ", parts).stripTrailing()).append('\n');
    }
}
