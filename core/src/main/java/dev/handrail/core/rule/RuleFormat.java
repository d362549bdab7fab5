package dev.handrail.core.rule;

/** Whose conventions a rule's file follows. Later releases may add more. */
public enum RuleFormat {
    /** YAML or JSON with {@code id} and {@code rule}. */
    YAML,
    /** Markdown with Handrail's own front matter. */
    MARKDOWN,
    AGENTS_MD,
    CLAUDE_MD,
    GEMINI_MD,
    CLAUDE_RULE,
    SKILL,
    CURSOR,
    CURSOR_LEGACY,
    COPILOT,
    COPILOT_SCOPED,
    WINDSURF,
    WINDSURF_LEGACY,
    CLINE,
    KIRO,
    ZED,
    /** Any text file that a CLAUDE.md or GEMINI.md imports. */
    IMPORTED
}
