package io.sparrow.linalg;

import io.sparrow.kernel.dispatch.Dispatch;

/**
 * Says which kernels this JVM runs, and why. They are chosen once, on first use; the system
 * property {@code sparrow.backend} forces {@code vector} or {@code scalar}. A forced backend that
 * cannot load throws an {@link ExceptionInInitializerError} whose cause gives the reason.
 *
 * <p>Safe for any thread. Allocates nothing after the choice.
 */
public final class Backend {
  private Backend() {}

  /** Whether the kernels run on the Vector API. */
  public static boolean isVector() {
    return Dispatch.VECTOR;
  }

  /** {@code "vector"} or {@code "scalar"}. */
  public static String name() {
    return Dispatch.VECTOR ? "vector" : "scalar";
  }

  /** The width of a register in bits: 128, 256 or 512, and 64 for the scalar backend. */
  public static int bits() {
    return Dispatch.BITS;
  }

  /** Whether the kernels use fused multiply-add instructions. */
  public static boolean usesFma() {
    return Dispatch.FUSED;
  }

  /** Why this backend was chosen, in one line. */
  public static String reason() {
    return Dispatch.REASON;
  }
}
