package io.github.cameltransform.workbench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** The indexes of two items that stand for each other. One is negative if the other item has no partner. */
record Pairing(int left, int right) {
    /** How far a partner is looked for, and after how many items without one the search ends. */
    private static final int FARTHEST = 50;

    /** Lines two lists up, so that one item more or less does not make all later ones differ. */
    static <L, R> List<Pairing> of(List<L> left, List<R> right, BiPredicate<L, R> same) {
        List<Pairing> pairs = new ArrayList<>();
        int onLeft = 0;
        int onRight = 0;
        int misses = 0;
        while (onLeft < left.size() && onRight < right.size()) {
            int surplus = (left.size() - onLeft) - (right.size() - onRight);
            int skipped = 0;
            misses++;
            for (int ahead = 0;
                    ahead <= Math.min(Math.abs(surplus), FARTHEST) && surplus != 0 && misses <= FARTHEST;
                    ahead++) {
                if (same.test(
                        left.get(onLeft + (surplus > 0 ? ahead : 0)), right.get(onRight + (surplus < 0 ? ahead : 0)))) {
                    skipped = ahead;
                    misses = 0;
                    break;
                }
            }
            for (; skipped > 0; skipped--) {
                pairs.add(surplus > 0 ? new Pairing(onLeft++, -1) : new Pairing(-1, onRight++));
            }
            pairs.add(new Pairing(onLeft++, onRight++));
        }
        while (onLeft < left.size()) {
            pairs.add(new Pairing(onLeft++, -1));
        }
        while (onRight < right.size()) {
            pairs.add(new Pairing(-1, onRight++));
        }
        return pairs;
    }
}
