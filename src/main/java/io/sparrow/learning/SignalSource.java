package io.sparrow.learning;

import io.sparrow.io.MatrixReader;
import java.io.IOException;

/**
 * Signals in a file, which a fit may read more than once: {@code () -> MatrixReader.open(file)}. It
 * is called on the thread that started the fit, and allocates a reader per pass.
 */
@FunctionalInterface
public interface SignalSource extends StreamSource {
  /** Opens the same signals from their start. The fit closes the reader. */
  @Override
  MatrixReader open() throws IOException;
}
