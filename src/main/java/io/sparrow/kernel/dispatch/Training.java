package io.sparrow.kernel.dispatch;

import java.util.function.Supplier;

/**
 * Drills the vector form of one family until C2 has compiled it, which is when it stops allocating.
 * One thread at a time may run a round.
 */
final class Training<T> {
  /** The JVM counts calls, so most are of the smallest size, which makes the least garbage. */
  private static final int CHEAP_CALLS = 116;

  /** HotSpot asks for C2 after 5,000 calls that it has profiled. */
  private static final int CALLS_FOR_C2 = 5600;

  private static final int CLEAN_ROUNDS = 3;

  private final Supplier<T> maker;
  private final Drill<T> drill;
  private T form;
  private Fixture fixture;
  private int rounds;
  private int cleanRounds;
  private volatile boolean finished;

  /** Whether the trainer knows of it. */
  volatile boolean enrolled;

  Training(Supplier<T> maker, Drill<T> drill) {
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
    return cleanRounds == 0 && rounds * (CHEAP_CALLS + Drill.SIZES) >= CALLS_FOR_C2;
  }

  /** Under a millisecond, except for the first, which loads the Vector API. */
  void round() {
    if (fixture == null) {
      fixture = new Fixture();
    }
    T kernels = form();
    rounds++;
    cleanRounds = AllocationCounter.bytesOf(() -> everySize(kernels)) == 0 ? cleanRounds + 1 : 0;
    finished = cleanRounds >= CLEAN_ROUNDS;
    for (int call = 0; call < CHEAP_CALLS && cleanRounds == 0; call++) {
      drill.run(kernels, fixture.fresh(), 0);
    }
  }

  private void everySize(T kernels) {
    for (int size = 0; size < Drill.SIZES; size++) {
      drill.run(kernels, fixture.fresh(), size);
    }
  }
}
