package io.sparrow.learning;

import io.sparrow.coding.Model;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.online.CodeSums;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * What online learning needs of some signals, so that many machines can share a batch: each codes
 * its part with the run's {@link OnlineState#model}, the statistics merge, and {@link
 * OnlineState#update(OnlineStatistics)} takes the result as one batch.
 *
 * <p>Immutable, and safe to share between threads. It holds about 8·K·(K + d) bytes, and 16 of the
 * signals, the worst coded, to replace unused atoms with.
 */
public final class OnlineStatistics {
  final CodeSums sums;

  private OnlineStatistics(CodeSums sums) {
    this.sums = sums;
  }

  /** Codes raw signals, one per row, on the calling thread. There may be none. */
  public static OnlineStatistics of(Model model, Matrix signals) {
    return new OnlineStatistics(CodeSums.of(model, signals));
  }

  /** The number of signals. */
  public long count() {
    return sums.count();
  }

  /** The signals' objective, as {@link Online} defines it; NaN if there are none. */
  public double objective() {
    return sums.loss() / sums.count();
  }

  /** Returns the statistics of both sets of signals, which the same model must have coded. */
  public OnlineStatistics merge(OnlineStatistics other) {
    return new OnlineStatistics(sums.plus(other.sums));
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    sums.toArchive().writeTo(out);
  }

  /** Reads saved statistics to the end of a stream, and leaves that open. */
  public static OnlineStatistics load(InputStream in) throws IOException {
    return new OnlineStatistics(CodeSums.from(Archive.read(in)));
  }
}
