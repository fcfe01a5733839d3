package io.github.cameltransform.format;

/** Gives an input's records, a block at a time. One thread at a time may call it. */
public interface RecordReader {
    /** Fills the block, perhaps with no record. False at the end of the input. */
    boolean fill(Block block) throws InputException;
}
