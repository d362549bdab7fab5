package dev.handrail.core.workflow;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of evidence, or an argument of a check: what JSON can hold, but for null. */
public sealed interface Value {
    /** A string. */
    record Text(String text) implements Value {}

    /** A number. */
    record Decimal(BigDecimal number) implements Value {}

    /** True or false. */
    record Flag(boolean isOn) implements Value {}

    /** A list. */
    record Items(List<Value> items) implements Value {
        public Items {
            items = List.copyOf(items);
        }
    }

    /** Values by name, in the order in which they were given. Start from {@link #NONE}. */
    record Fields(Map<String, Value> byName) implements Value {
        public static final Fields NONE = new Fields(Map.of());

        public Fields {
            byName = Collections.unmodifiableMap(new LinkedHashMap<>(byName));
        }

        public Optional<Value> find(String name) {
            return Optional.ofNullable(byName.get(name));
        }

        public Fields with(String name, Value value) {
            Map<String, Value> more = new LinkedHashMap<>(byName);
            more.put(name, value);
            return new Fields(more);
        }

        public Fields with(String name, String text) {
            return with(name, new Text(text));
        }

        public Fields with(String name, long number) {
            return with(name, new Decimal(BigDecimal.valueOf(number)));
        }

        public Fields with(String name, boolean flag) {
            return with(name, new Flag(flag));
        }

        public Fields with(String name, List<String> texts) {
            return with(name, new Items(texts.stream().<Value>map(Text::new).toList()));
        }
    }
}
