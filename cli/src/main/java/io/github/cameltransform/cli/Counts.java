package io.github.cameltransform.cli;

/** What became of the records so far. */
final class Counts {
    long written;
    long filtered;
    long failed;

    @Override
    public String toString() {
        return "read " + (written + filtered + failed) + ", written " + written + ", filtered " + filtered + ", failed "
                + failed;
    }
}
