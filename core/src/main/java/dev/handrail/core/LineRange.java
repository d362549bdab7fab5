package dev.handrail.core;

/** A run of lines. The first line of a file is 1, and both {@code first} and {@code last} belong to the run. */
public record LineRange(int first, int last) {
    public LineRange {
        if (first < 1) {
            throw HandrailException.invalidArgument("Lines count from 1, so there is no line " + first + ".");
        }
        if (last < first) {
            throw HandrailException.invalidArgument("The range " + first + "-" + last + " ends before it starts.");
        }
    }

    /** {@code 12-30}, or {@code 12} for one line. */
    @Override
    public String toString() {
        return first == last ? Integer.toString(first) : first + "-" + last;
    }
}
