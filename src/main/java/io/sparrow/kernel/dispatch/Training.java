package io.sparrow.kernel.dispatch;

import java.util.function.Supplier;

/**
 * Drills the vector form of one family until C2 has compiled it, which is when it stops allocating.
 * One thread at a time may run a round.
 */
final class Training<T> {
  /** How often a round runs the drill at each size. */
  private static final int SWEEPS = 4;

  /** HotSpot asks for C2 after 5,000 calls that it has profiled. */
  private static final int CALLS_FOR_C2 = 5600;

  private static final int CLEAN_ROUNDS = 3;

  private final T plain;
  private final Supplier<T> maker;
  private final Drill<T> drill;
  private T form;
  private Fixture fixture;
  private int rounds;
  private long calls;
  private int cleanRounds;
  private boolean drillWasUpset;
  private volatile boolean finished;

  /** Whether the trainer knows of it. */
  volatile boolean enrolled;

  /** About how long its plain form has run. */
  volatile long plainNanos;

  Training(T plain, Supplier<T> maker, Drill<T> drill) {
    this.plain = plain;
    this.maker = maker;
    this.drill = drill;
  }

  synchronized T form() {
    if (form == null) {
      form = maker.get();
    }
    return form;
  }

  boolean isFinished() {
    return finished;
  }

  int rounds() {
    return rounds;
  }

  /** Whether further rounds mostly keep the kernels in the compiler's queue. */
  boolean waitsForCompiler() {
    return cleanRounds == 0 && calls >= CALLS_FOR_C2;
  }

  /** About a millisecond, except for the first, which loads the Vector API. */
  void round() {
    if (fixture == null) {
      fixture = new Fixture();
    }
    T kernels = form();
    rounds++;
    calls += SWEEPS * Drill.SIZES;
    cleanRounds = AllocationCounter.bytesOf(() -> everySize(kernels)) == 0 ? cleanRounds + 1 : 0;
    if (cleanRounds == 1 && !drillWasUpset) {
      upsetDrill();
    }
    finished |= cleanRounds >= CLEAN_ROUNDS;
  }

  /**
   * C2 may have compiled the drill with a kernel inlined, while any other caller would still get
   * the kernel's slow code. Meeting another class a few times undoes that, so the next rounds tell.
   */
  private void upsetDrill() {
    everySize(plain);
    drillWasUpset = true;
    calls = 0;
  }

  private void everySize(T kernels) {
    for (int call = 0; call < SWEEPS * Drill.SIZES; call++) {
      drill.run(kernels, fixture.fresh(), call % Drill.SIZES);
    }
  }
}
