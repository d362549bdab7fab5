package dev.handrail.cli.internal;

import static java.util.Objects.requireNonNull;

import dev.handrail.cli.internal.Terminal.Style;
import dev.handrail.core.internal.Text;
import dev.handrail.core.task.Waiting;
import dev.handrail.internal.operation.Caller;
import dev.handrail.internal.tasks.Verify;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that may run the project's verify command, and shows a person how that is going. */
abstract class RunningCommand extends ProjectCommand {
    private static final int STATUS_CHARS = 70;

    @Option(
            names = {"--timeout", "--timeout-sec"},
            paramLabel = "SECONDS",
            order = 80,
            description = "Kill a run after this long. Default: verify_timeout_seconds.")
    @Nullable
    Integer timeout;

    RunningCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    final <R> R calling(Function<Caller, R> work) {
        if (!terminal.isInteractive()) {
            return work.apply(Caller.ANONYMOUS);
        }
        try {
            return work.apply(Caller.ANONYMOUS.watching((elapsed, lastLine) -> {
                status(Text.head(elapsed.toSeconds() + " s  " + lastLine.replace('\t', ' '), STATUS_CHARS));
                return Waiting.Interest.STAYS;
            }));
        } finally {
            status("");
        }
    }

    private void status(String line) {
        terminal.err().print("\r\u001B[K" + Terminal.plain(line));
        terminal.err().flush();
    }

    final void print(Verify.Reply run) {
        Stream.of(run.failure(), run.failure() == null ? null : "[...]", run.tail())
                .filter(text -> text != null && !text.isBlank())
                .forEach(text ->
                        terminal.print(Terminal.plain(requireNonNull(text).stripTrailing())));
        String how =
                run.ok() ? "Passed" : run.exitCode() == null ? "Timed out" : "Failed with exit code " + run.exitCode();
        terminal.print(terminal.styled(Style.HEADING, how + " after " + run.seconds() + " s.") + " The output is in "
                + run.outputFile());
        run.tests().forEach(test -> terminal.print(Terminal.plain("  " + test.path() + ": " + test.reason())));
        run.notices().forEach(notice -> terminal.note(Terminal.inCommands(notice)));
        run.changedFiles().forEach(file -> terminal.note("  " + file));
    }
}
