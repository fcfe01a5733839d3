package io.github.cameltransform.workbench;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.settings.Address;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pipeline as SVG, from top to bottom. Arrows say how many records of the preview took them. */
final class Diagram {
    private static final int WIDTH = 420;
    private static final int LEFT = 8;
    private static final int BOX_WIDTH = 210;
    private static final int BOX_HEIGHT = 34;
    private static final int MIDDLE = LEFT + BOX_WIDTH / 2;
    private static final int SIDE = LEFT + BOX_WIDTH + 44;
    private static final int SIDE_WIDTH = WIDTH - SIDE - LEFT;
    private static final int GAP = 30;
    private static final int CHARACTER_WIDTH = 8;

    private final Preview preview;
    private final Markup shapes = new Markup();
    private int top = LEFT;
    private int steps;

    private Diagram(Preview preview) {
        this.preview = preview;
    }

    static Markup draw(Preview preview) {
        Diagram diagram = new Diagram(preview);
        Flow before = null;
        for (Flow flow : preview.pipeline.flows()) {
            diagram.flow(
                    flow, before != null && flow.input() != null && flow.input().isSameAs(before.output()));
            before = flow;
        }
        return new Markup()
                .add("""
                    <svg role="img" aria-label="The pipeline" viewBox="0 0 {} {}" width="{}">
                    <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
                    """, WIDTH, diagram.top + LEFT, WIDTH)
                .add(diagram.shapes)
                .add("</svg>\n");
    }

    private void flow(Flow flow, boolean linked) {
        if (!linked) {
            top += steps > 0 ? GAP : 0;
            end(flow.input(), "input");
        }
        StepSummary last = null;
        for (Stage stage : Preview.stepsOf(flow)) {
            last = preview.step(stage.name());
            arrowDown(last.reached);
            step(stage, last);
        }
        if (last != null && !flow.endsInEffect()) {
            arrowDown(last.passed);
            end(flow.output(), "output");
        }
    }

    private void end(@Nullable Address address, String otherwise) {
        box("end", LEFT, top, BOX_WIDTH, BOX_HEIGHT, address == null ? otherwise : address.withoutOptions());
        top += BOX_HEIGHT;
    }

    private void step(Stage stage, StepSummary summary) {
        int side = top;
        Stage.Keyed keyed = stage.keyed();
        SourceText right = keyed == null ? null : keyed.plan().joined();
        if (right != null) {
            sideways(side, "end", right.text(), preview.rightCounts.getOrDefault(right.text(), 0), true);
            side += BOX_HEIGHT;
        }
        for (Map.Entry<String, Integer> exit : summary.exits.entrySet()) {
            boolean isTopic = exit.getKey().startsWith("to ");
            sideways(
                    side,
                    isTopic ? "end" : "loss",
                    isTopic ? exit.getKey().substring("to ".length()) : exit.getKey(),
                    exit.getValue(),
                    false);
            side += BOX_HEIGHT;
        }
        int height = Math.max(BOX_HEIGHT, side - top);
        shapes.add("<a href=\"#step-{}\">", ++steps);
        box("step", LEFT, top, BOX_WIDTH, height, stage.name());
        shapes.add("</a>");
        top += height;
    }

    private void sideways(int y, String kind, String label, int count, boolean inwards) {
        int edge = LEFT + BOX_WIDTH;
        int level = y + BOX_HEIGHT / 2;
        arrow(inwards ? SIDE : edge, level, inwards ? edge : SIDE, level);
        shapes.add("<text class=\"count\" x=\"{}\" y=\"{}\">{}</text>", (edge + SIDE) / 2, level - 9, count);
        box(kind, SIDE, y + 3, SIDE_WIDTH, BOX_HEIGHT - 6, label);
    }

    private void arrowDown(int count) {
        arrow(MIDDLE, top, MIDDLE, top + GAP);
        shapes.add("<text class=\"count\" x=\"{}\" y=\"{}\">{}</text>", MIDDLE + 20, top + GAP / 2, count);
        top += GAP;
    }

    private void arrow(int fromX, int fromY, int toX, int toY) {
        shapes.add("<line x1=\"{}\" y1=\"{}\" x2=\"{}\" y2=\"{}\" marker-end=\"url(#tip)\"/>", fromX, fromY, toX, toY);
    }

    private void box(String kind, int x, int y, int width, int height, String label) {
        String fitting = new Display(preview.display.secrets(), width / CHARACTER_WIDTH - 2).value(label);
        shapes.add("<g class=\"{}\"><title>{}</title>", kind, preview.display.text(label))
                .add(
                        "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{}\"/>",
                        x,
                        y,
                        width,
                        height,
                        kind.equals("step") ? 5 : height / 2)
                .add("<text x=\"{}\" y=\"{}\">{}</text></g>\n", x + width / 2, y + height / 2, fitting);
    }
}
