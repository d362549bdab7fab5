/** Handrail's operations as MCP tools. Users reach it through {@code handrail mcp}. */
@NullMarked
package dev.handrail.mcp.internal;

import org.jspecify.annotations.NullMarked;
