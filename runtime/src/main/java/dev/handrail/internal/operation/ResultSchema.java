package dev.handrail.internal.operation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** The JSON Schema of a result record, as {@link Json} writes it. No key is promised to be there, and there may be more. */
public final class ResultSchema {
    private ResultSchema() {}

    public static ObjectNode of(Class<? extends Record> result) {
        return of(Json.mapper().constructType(result));
    }

    private static ObjectNode of(JavaType type) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        Class<?> raw = type.getRawClass();
        if (type.isCollectionLikeType()) {
            return schema.put("type", "array").set("items", of(type.getContentType()));
        }
        if (type.isMapLikeType()) {
            return schema.put("type", "object").set("additionalProperties", of(type.getContentType()));
        }
        if (type.isEnumType()) {
            return schema.put("type", "string").set("enum", Json.mapper().valueToTree(raw.getEnumConstants()));
        }
        if (type.isRecordType() || raw.isSealed()) {
            addProperties(type, schema.put("type", "object").putObject("properties"));
            return schema;
        }
        return switch (raw.getSimpleName()) {
            case "String" -> schema.put("type", "string");
            case "boolean", "Boolean" -> schema.put("type", "boolean");
            case "int", "long", "Integer", "Long" -> schema.put("type", "integer");
            case "double", "Double" -> schema.put("type", "number");
            default -> schema;
        };
    }

    /** Of a sealed type, those of all its kinds. */
    private static void addProperties(JavaType type, ObjectNode properties) {
        if (!type.isRecordType()) {
            Stream.of(type.getRawClass().getPermittedSubclasses())
                    .forEach(kind -> addProperties(Json.mapper().constructType(kind), properties));
            return;
        }
        for (BeanPropertyDefinition property :
                Json.mapper().getSerializationConfig().introspect(type).findProperties()) {
            if (property.getAccessor() != null && property.getAccessor().hasAnnotation(JsonUnwrapped.class)) {
                addProperties(property.getPrimaryType(), properties);
            } else if (property.couldSerialize()) {
                properties.set(property.getName(), of(property.getPrimaryType()));
            }
        }
    }
}
