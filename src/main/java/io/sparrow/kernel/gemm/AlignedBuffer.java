package io.sparrow.kernel.gemm;

import io.sparrow.kernel.dispatch.Dispatch;
import java.util.function.IntConsumer;

/**
 * Scratch that starts on a cache line. A vector that straddles two lines costs two accesses, which
 * slows a large product by a sixth.
 *
 * <p>Java neither aligns arrays nor tells their address, and the collector moves them. So now and
 * then this times a short loop from each possible start and keeps the fastest. A wrong pick costs
 * speed only: no result depends on it.
 */
public final class AlignedBuffer {
  private static final int LINE = 8;
  private static final int PROBE_ROUNDS = 3;
  private static final int PROBE_CALLS = 4;

  /** Multiply-adds between two probes, which keeps their cost near a thousandth. */
  private static final long PROBE_INTERVAL = 1 << 27;

  public final double[] values;
  private final IntConsumer probe;
  private int start;
  private long work = PROBE_INTERVAL - (1 << 23);

  /**
   * The probe writes vectors from the start that it is given, with a kernel that is in use anyway.
   */
  public AlignedBuffer(int length, IntConsumer probe) {
    values = new double[Math.addExact(length, LINE)];
    this.probe = probe;
  }

  /** Where the scratch starts in {@link #values}. */
  public int start() {
    return start;
  }

  /** May move {@link #start}, so call it while the scratch holds nothing, with the work ahead. */
  public void realign(long multiplyAdds) {
    work += multiplyAdds;
    if (work < PROBE_INTERVAL || !Dispatch.VECTOR) {
      return;
    }
    work = 0;
    long fastest = Long.MAX_VALUE;
    for (int trial = 0; trial < PROBE_ROUNDS * LINE; trial++) {
      int candidate = trial % LINE;
      long before = System.nanoTime();
      for (int call = 0; call < PROBE_CALLS; call++) {
        probe.accept(candidate);
      }
      long time = System.nanoTime() - before;
      if (time < fastest) {
        fastest = time;
        start = candidate;
      }
    }
  }
}
