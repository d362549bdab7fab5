package dev.handrail.cli.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
    private static final List<String> PATH = List.of("servers", "new");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\": 1}",
                "{\"servers\": {\"old\": [1, true]}, \"z\": null}",
                "// top\n{\n\t\"servers\": {\n\t\t\"old\": \"a, \\\"b\\\" // c\" // why, then\n\t},\n}\n",
                "{\n    \"servers\": {\n        \"old\": -1.5e3, /* last, */\n        // \"off\": {},\n    }\n}",
                "{\n  \"é😀\": \"x\",\n  \"servers\": {\n    // none yet\n  }\n}\n"
            })
    void whatIsPutInAndTakenOutAgainLeavesTheTextAsItWas(String text) {
        JsonNode entry = JsonText.object().put("command", "C:\\a \"b\"");

        JsonText added = new JsonText(text).put(PATH, entry);

        assertThat(added.at(PATH)).isEqualTo(entry);
        assertThat(added.put(PATH, entry).text()).isEqualTo(added.text());
        assertThat(added.remove(PATH).text()).isEqualTo(text);
    }

    @Test
    void takesAnItemOutOfTheMiddleAndKeepsTheCommentsAroundIt() {
        JsonText list = new JsonText("[\n  1, // one\n  2,\n  3 // three\n]");

        assertThat(list.removeItems(List.of(), item -> item.asInt() == 2).text())
                .isEqualTo("[\n  1, // one\n  3 // three\n]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{", "[]", "{\"servers\": []}", "{} {}", "{\"a\": 1, \"a\": 2}"})
    void leavesAloneWhatItCannotBeSureOf(String text) {
        assertThatThrownBy(() -> JsonText.of(text, "{}").put(PATH, JsonText.object()))
                .isInstanceOf(LeftAlone.class);
    }
}
