package io.github.cameltransform.record;

/**
 * Roughly which names an object has, letter case aside. One pass over them lets most lookups that ignore case skip a
 * pass of their own.
 */
record NameCensus(long once, long twice) {
    /** The bit that all spellings of a name in ASCII share. */
    static long bit(int tag) {
        return 1L << (((tag & ~FieldName.CASE_BITS) * 0x9E3779B9) >>> 26);
    }

    /** At most so many names fit: 0, 1, or 2 for any more. */
    int count(FieldName name) {
        return (!name.ascii || (twice & name.sharedBit) != 0) ? 2 : (once & name.sharedBit) != 0 ? 1 : 0;
    }
}
