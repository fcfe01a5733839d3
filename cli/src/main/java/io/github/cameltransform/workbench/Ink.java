package io.github.cameltransform.workbench;

/** What a piece of text means to its reader, and so how a terminal shows it. */
public enum Ink {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    BAD("31"),
    GOOD("32"),
    NOTABLE("33"),
    NAME("36");

    private final String code;

    Ink(String code) {
        this.code = code;
    }

    public String paint(String text, boolean coloured) {
        return coloured && !code.isEmpty() && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
