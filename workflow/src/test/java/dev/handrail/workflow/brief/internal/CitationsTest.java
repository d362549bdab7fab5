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
            - Sales rose 5% and the margin was -4%
            - We didn't prune the plums; we pruned the pears
            - Hired 2 drivers and 5 pickers
            - Is the ladder safe?
            - [x] Mend the gate
            - Wasps are in the shed (resolved)
            - Takings grew to $1.2M
            - The iOS build passed but the Android build failed
            - The well is safe to use
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3  | Water use fell by 18% after the drip lines went in
            3  | After the drip lines went in, water use dropped 18 percent
            3  | Water use fell
            5  | The permit hasn't arrived
            6  | Frost may damage the blossom
            7  | Order 40 crates
            1  | Week 9
            10 | It is on us
            12 | We pruned the pears
            15 | Mended the gate
            17 | Takings grew to $1,200,000
            17 | Takings grew to $1.2 million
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
            6 | The frost will damage the blossom                        | that it may
            11 | The margin was 4%                                       | number 4%
            13 | Hired 5 drivers                                         | for something else
            14 | The ladder is safe                                      | only asks
            15 | Mend the gate                                           | marked as done
            16 | Wasps are in the shed                                   | marked as done
            17 | Takings grew by $1.2M                                   | other way round
            18 | The Android build passed                                | opposite of 'passed'
            19 | The well is unsafe to use                               | opposite of 'unsafe'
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
