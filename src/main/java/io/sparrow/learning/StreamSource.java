package io.sparrow.learning;

import io.sparrow.io.SignalStream;
import java.io.IOException;

/**
 * Signals that a fit may read more than once, such as those of a database query: {@code () -> new
 * MyCursor(query)}. It is called on the thread that started the fit, once per pass.
 */
@FunctionalInterface
public interface StreamSource {
  /** Opens the same signals from their start. The fit closes the stream. */
  SignalStream open() throws IOException;
}
