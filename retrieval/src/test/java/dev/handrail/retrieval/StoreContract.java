package dev.handrail.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.core.search.Confidence;
import dev.handrail.core.search.Passage;
import dev.handrail.core.search.RetrievalMethod;
import dev.handrail.core.search.SearchFilter;
import dev.handrail.core.search.SearchQuery;
import dev.handrail.core.search.SearchResult;
import java.util.Comparator;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store must do, with the real model. */
abstract class StoreContract extends Fixture {
    MarkdownStandards standards;

    abstract MarkdownStandards.Builder withStore(MarkdownStandards.Builder builder);

    @BeforeEach
    void index() {
        project.write("ops/releases.md", "# Releases\n\nNothing is deployed on a Friday, except to end an outage.\n")
                .write(
                        "code/money.md",
                        "# Money\n\nAmounts are whole cents in a long, never a floating point number.\n")
                .write("code/notebooks.md", "# Notebooks\n\nRun nbstripout before a commit.\n")
                .write("ja.md", "# 規約\n\n本番環境へのデプロイは金曜日に行わないこと。\n")
                .write("zh.md", "# 规范\n\n所有数据库迁移必须可以回滚。\n");
        standards = open(withStore(builder().live(false)));
        assertThat(standards.index().method()).isEqualTo(RetrievalMethod.HYBRID);
    }

    @Test
    void findsByMeaningWithNoWordInCommon() {
        SearchResult result = standards.search("which datatype for currency prices?");

        assertThat(result.method()).isEqualTo(RetrievalMethod.HYBRID);
        assertThat(files(result)).startsWith("code/money.md");
        assertThat(result.passages())
                .extracting(Passage::score)
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(it -> it > 0 && it <= 1);
    }

    @Test
    void findsWhatTheModelCannotReadAndIsSureOfIt() {
        Map.of("nbstripout", "code/notebooks.md", "数据库迁移", "zh.md", "デプロイ 金曜日", "ja.md")
                .forEach((query, file) -> {
                    assertThat(files(standards.search(query))).startsWith(file);
                    assertThat(standards.search(query).confidence()).isEqualTo(Confidence.HIGH);
                });
    }

    @Test
    void doubtsWhatTheStandardsDoNotCover() {
        assertThat(standards.search("watering schedule for tomato plants").confidence())
                .isEqualTo(Confidence.LOW);
        assertThat(standards.search("can we deploy on Friday?").confidence()).isEqualTo(Confidence.HIGH);
        assertThat(standards.search("\u200B").confidence()).isEqualTo(Confidence.LOW);
    }

    @Test
    void keepsToTheFilter() {
        SearchQuery query = SearchQuery.builder("Friday currency prices")
                .filter(SearchFilter.NONE.withPath("ops"))
                .build();

        assertThat(files(standards.search(query))).containsExactly("ops/releases.md");
    }

    @Test
    void forgetsOldTextAndEmbedsAnEditByItself() {
        standards.search("currency");
        project.write("code/money.md", "# Pets\n\nDogs are welcome in the office.\n");

        SearchResult result = standards.search("may I bring my puppy, and my cents?");

        assertThat(result.method()).isEqualTo(RetrievalMethod.HYBRID);
        assertThat(text(result)).contains("Dogs").doesNotContain("cents");
    }
}
