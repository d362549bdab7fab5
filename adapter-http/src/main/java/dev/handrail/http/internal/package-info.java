/** The server: a route for each operation, AI-OS's routes, the console, and MCP over HTTP. */
@NullMarked
package dev.handrail.http.internal;

import org.jspecify.annotations.NullMarked;
