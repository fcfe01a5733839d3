package io.github.cameltransform.cli;

/** Keeps the counts, and shows them on a terminal while the run lasts. */
final class Progress {
    private static final long INTERVAL_NANOS = 250_000_000;

    final Counts counts;
    final Console console;
    private final boolean shown;
    private long lastShown = System.nanoTime();

    Progress(Console console, Counts counts, boolean writesStandardOutput) {
        this.console = console;
        this.counts = counts;
        // Not between the records, if those go to the terminal too.
        this.shown = console.showsProgress() && !(writesStandardOutput && console.isTerminal(1));
    }

    synchronized void update() {
        if (shown && System.nanoTime() - lastShown > INTERVAL_NANOS) {
            lastShown = System.nanoTime();
            console.showProgress(counts.toString());
        }
    }
}
