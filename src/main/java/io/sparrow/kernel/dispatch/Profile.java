package io.sparrow.kernel.dispatch;

/**
 * Estimates the time that each family spends on its plain form, from that between a sampled call
 * and its thread's next one. Threads may spoil each other's samples, which costs only precision.
 */
final class Profile {
  /** Any longer, and the thread has most likely done something else too. */
  private static final long LONGEST_CALL_NANOS = 100_000;

  private final int callsPerSample;
  private Thread thread;
  private Training<?> sampled;
  private long since;

  Profile(int callsPerSample) {
    this.callsPerSample = callsPerSample;
  }

  void startSample(Training<?> training) {
    sampled = training;
    since = System.nanoTime();
    thread = Thread.currentThread();
  }

  void endSample() {
    if (thread == Thread.currentThread()) {
      thread = null;
      sampled.plainNanos +=
          callsPerSample * Math.min(System.nanoTime() - since, LONGEST_CALL_NANOS);
    }
  }
}
