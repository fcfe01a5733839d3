package io.github.cameltransform.route;

/** A bean that carries a pipeline written inside a YAML route file, for {@code transform:bean:NAME}. */
public final class PipelineText {
    private String text = "";

    public void setText(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
