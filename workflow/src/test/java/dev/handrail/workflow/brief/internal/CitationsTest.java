package dev.handrail.workflow.brief.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.core.brief.Brief;
import dev.handrail.core.brief.CitationCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationsTest extends BriefFixture {
    private static final String NOTE = """
            # Week 9

            - Win: water use fell by 18% after the drip lines went in
            - Ana trained Bo on the press
            - Risk: the permit has not arrived
            - The frost might damage the blossom
            - [ ] order 40 crates
            - Picking time went from 9 to 6 hours
            - ~~The barn roof is repaired~~
            - It is on us
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3  | Water use fell by 18% after the drip lines went in
            3  | After the drip lines went in, water use dropped 18 percent
            3  | Water use fell
            5  | The permit hasn't arrived
            6  | Frost may damage the blossom
            7  | Order 40 crates
            10 | It is on us
            """)
    void holdsForWhatTheLineSays(int line, String claim) {
        assertThat(check(claim, line)).isInstanceOf(CitationCheck.Holds.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 | Water use fell by 81% after the drip lines went in       | number 81%
            3 | Water use fell by $18 after the drip lines went in       | number $18
            3 | Water use rose by 18% after the drip lines went in       | opposite of 'rose'
            3 | Water use has not fallen by 18%                          | does not deny
            3 | Water use fell by 18% because of the drought             | nothing of 'drought'
            4 | Cy trained Bo on the press                               | 'Cy'
            4 | Bo trained Ana on the press                              | other way round
            5 | The permit has arrived                                   | denies it
            6 | The frost damaged the blossom                            | only expects
            7 | Ordered 40 crates                                        | only expects
            8 | Picking time went from 6 to 9 hours                      | other way round
            8 | Picking time went from 9 to 6 minutes                    | 'minutes'
            9 | The barn roof is repaired                                | struck out
            3 | The shop opened in town                                  | something else
            """)
    void breaksWithTheReason(int line, String claim, String reason) {
        assertThat(check(claim, line))
                .isInstanceOfSatisfying(
                        CitationCheck.Broken.class,
                        broken -> assertThat(broken.reason()).contains(reason));
    }

    @ParameterizedTest
    @CsvSource({"1", "4", "0", "-3", "999"})
    void saysWhereATrueItemStandsNow(int line) {
        assertThat(check("Water use fell by 18%", line))
                .isInstanceOfSatisfying(
                        CitationCheck.Moved.class,
                        moved -> assertThat(moved.lineNumber()).isEqualTo(3));
    }

    @Test
    void aSourceOutsideTheNotesIsNeverOpened() {
        note("a.md", NOTE);
        project.write("secret.md", "- The safe is behind the painting\n");

        assertThat(briefs().check(
                                "notes", List.of(new Brief.Item("The safe is behind the painting", "../secret.md", 1))))
                .singleElement()
                .isInstanceOf(CitationCheck.Broken.class);
    }

    private CitationCheck check(String claim, int line) {
        note("a.md", NOTE);
        return briefs().check("notes", List.of(new Brief.Item(claim, "a.md", line)))
                .get(0);
    }
}
