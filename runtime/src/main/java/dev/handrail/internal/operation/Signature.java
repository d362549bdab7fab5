package dev.handrail.internal.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.core.HandrailException;
import dev.handrail.core.internal.Suggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request record, seen as JSON: its schema, and the binding of arguments to it. Binding forgives what models often
 * send, such as {@code "5"} for 5 or one string for a list, but never drops an argument in silence.
 */
final class Signature<Q extends Record> {
    private final Class<Q> type;
    private final List<Parameter> parameters;

    private record Parameter(String name, Class<?> type, Argument argument) {
        boolean answersTo(String given) {
            return name.equals(given) || List.of(argument.aliases()).contains(given);
        }
    }

    Signature(Class<Q> type) {
        this.type = type;
        parameters = Arrays.stream(type.getRecordComponents())
                .map(it -> new Parameter(Json.wireName(it.getName()), it.getType(), it.getAnnotation(Argument.class)))
                .toList();
    }

    ObjectNode schema() {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Parameter parameter : parameters) {
            ObjectNode property = properties.putObject(parameter.name());
            if (parameter.type() == List.class) {
                property.put("type", "array").putObject("items").put("type", "string");
            } else {
                property.put("type", parameter.type() == Integer.class ? "integer" : "string");
            }
            property.put("description", parameter.argument().value());
            if (parameter.argument().required()) {
                schema.withArrayProperty("required").add(parameter.name());
            }
        }
        return schema;
    }

    Q bind(JsonNode arguments) {
        if (!arguments.isObject()) {
            throw HandrailException.invalidArgument("The arguments must be a JSON object.");
        }
        arguments.fieldNames().forEachRemaining(this::requireKnown);
        Object[] values = parameters.stream()
                .map(parameter -> valueOf(parameter, arguments))
                .toArray();
        try {
            return type.getDeclaredConstructor(
                            parameters.stream().map(Parameter::type).toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot construct " + type, e);
        }
    }

    private void requireKnown(String given) {
        if (parameters.stream().noneMatch(parameter -> parameter.answersTo(given))) {
            List<String> known = parameters.stream().map(Parameter::name).toList();
            throw HandrailException.invalidArgument(
                    "There is no argument '" + given + "'." + Suggestions.didYouMean(given, known));
        }
    }

    private static @Nullable Object valueOf(Parameter parameter, JsonNode arguments) {
        List<JsonNode> given = arguments.properties().stream()
                .filter(it -> parameter.answersTo(it.getKey()) && !it.getValue().isNull())
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        if (given.size() > 1) {
            throw invalid(parameter, "is given under two names, with different values");
        }
        if (given.isEmpty() && parameter.argument().required()) {
            throw invalid(parameter, "is missing");
        }
        if (parameter.type() == List.class) {
            return given.stream()
                    .flatMap(it -> it.isArray() ? it.valueStream() : Stream.of(it))
                    .map(it -> text(parameter, it))
                    .toList();
        }
        if (given.isEmpty()) {
            return null;
        }
        return parameter.type() == Integer.class ? integer(parameter, given.get(0)) : text(parameter, given.get(0));
    }

    private static String text(Parameter parameter, JsonNode value) {
        if (!value.isTextual() && !value.isNumber()) {
            throw invalid(parameter, parameter.type() == List.class ? "must be a list of strings" : "must be a string");
        }
        return value.asText();
    }

    private static Object integer(Parameter parameter, JsonNode value) {
        Matcher whole =
                Pattern.compile("(-?\\d{1,9})(?:\\.0+)?").matcher(value.asText().strip());
        if (!whole.matches()) {
            throw invalid(parameter, "must be a whole number of at most nine digits");
        }
        return Integer.valueOf(whole.group(1));
    }

    private static HandrailException invalid(Parameter parameter, String complaint) {
        return HandrailException.invalidArgument("The argument '" + parameter.name() + "' " + complaint + ".");
    }
}
