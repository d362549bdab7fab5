package dev.handrail.rules;

import dev.handrail.core.HandrailException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How to reach a remote source. Start from {@link #at}.
 *
 * @param name shown in replies, and before the names of its files
 * @param secret a token or a password; never shown or stored
 * @param timeout for one whole fetch
 * @param maxBytes of all its rules together
 */
public record Remote(
        String name, String url, Optional<String> user, Optional<String> secret, Duration timeout, int maxBytes) {
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");
    private static final Pattern SECRETS_IN_URL = Pattern.compile("(?<=://)[^/]*@|[?;].*");

    public Remote {
        if (!NAME.matcher(name).matches()) {
            throw HandrailException.invalidArgument(
                    "A source's name has up to 64 letters, digits, dots, dashes and underscores, unlike '" + name
                            + "'.");
        }
        if (timeout.isNegative() || timeout.isZero() || maxBytes < 1) {
            throw HandrailException.invalidArgument("A source's time-out and size limit must be above 0.");
        }
    }

    /** With no credentials, 30 seconds and 20 MB. */
    public static Remote at(String name, String url) {
        return new Remote(name, url, Optional.empty(), Optional.empty(), Duration.ofSeconds(30), 20_000_000);
    }

    public Remote asUser(String user) {
        return new Remote(name, url, Optional.of(user), secret, timeout, maxBytes);
    }

    public Remote withSecret(String secret) {
        return new Remote(name, url, user, Optional.of(secret), timeout, maxBytes);
    }

    public Remote withTimeout(Duration timeout) {
        return new Remote(name, url, user, secret, timeout, maxBytes);
    }

    public Remote withMaxBytes(int maxBytes) {
        return new Remote(name, url, user, secret, timeout, maxBytes);
    }

    /** The URL without its user, password and parameters. */
    @Override
    public String toString() {
        return SECRETS_IN_URL.matcher(url).replaceAll("");
    }
}
