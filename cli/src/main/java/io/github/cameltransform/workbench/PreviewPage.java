package io.github.cameltransform.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.apache.commons.io.IOUtils;

/** A preview as one page, which loads nothing and runs no script. */
public final class PreviewPage {
    private final Preview preview;
    private final Markup page = new Markup();

    private PreviewPage(Preview preview) {
        this.preview = preview;
    }

    public static String render(Preview preview) {
        return new PreviewPage(preview).whole();
    }

    private String whole() {
        String name = preview.display.text(preview.pipeline.name());
        page.add("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>{}: preview</title>
                """, name);
        page.add("<style>\n" + style() + "</style>\n");
        page.add(
                "<header><h1>{}</h1><p>A preview of {}. Nothing was sent, committed or kept.</p></header>\n",
                name,
                Values.count(preview.records(), "record"));
        page.add("<nav>").add(Diagram.draw(preview)).add("</nav>\n<main>\n<h2>Records</h2>\n");
        preview.journeys.forEach(this::journey);
        page.add("<h2>Fields</h2>\n<p class=\"faint\">A click selects a whole path.</p>\n");
        fields("Before the pipeline", preview.input, true);
        fields("After the pipeline", preview.output, true);
        int number = 0;
        for (String step : preview.stepNames()) {
            page.add("<h3 id=\"step-{}\">Step {}</h3>\n", ++number, preview.display.text(step));
            fields("Before", preview.step(step).before, false);
            fields("After", preview.step(step).after, false);
        }
        return page.add("</main>\n</html>\n").toString();
    }

    private static String style() {
        try {
            return IOUtils.toString(requireNonNull(PreviewPage.class.getResource("preview.css")), UTF_8);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private void journey(Preview.Journey journey) {
        page.add(
                "<details open><summary>{} <span class=\"faint\">{}</span></summary>\n",
                journey.title(),
                journey.place());
        if (!journey.record().isEmpty()) {
            line(new Line(Ink.PLAIN, journey.record()));
        }
        page.add("<dl>\n");
        for (Preview.Visit visit : journey.visits()) {
            page.add("<dt>{}</dt><dd>", visit.step());
            if (!visit.outcome().text().isEmpty()) {
                line(visit.outcome());
            }
            visit.details().forEach(this::line);
            page.add("</dd>\n");
        }
        page.add("</dl></details>\n");
    }

    private void line(Line line) {
        page.add("<pre class=\"{}\">{}</pre>", line.ink().name().toLowerCase(Locale.ROOT), line.text());
    }

    private void fields(String title, Fields fields, boolean open) {
        page.add(open ? "<details open>" : "<details>").add("<summary>{}</summary>\n", title);
        if (fields.isEmpty()) {
            page.add("<p class=\"faint\">No record gets here.</p></details>\n");
            return;
        }
        page.add("<table><tr><th>el<th>spark-sql<th>type<th>example\n");
        for (Fields.Row row : fields.rows(new Display(preview.display.secrets(), 80))) {
            page.add(
                    "<tr><td><code>{}</code><td><code>{}</code><td class=\"type\">{}<td><samp>{}</samp>\n",
                    row.el(),
                    row.sparkSql(),
                    row.type(),
                    row.example());
        }
        page.add("</table></details>\n");
    }
}
