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
  private long callNanos;

  Profile(int callsPerSample) {
    this.callsPerSample = callsPerSample;
  }

  void startSample(Training<?> training) {
    sampled = training;
    callNanos = 0;
    since = System.nanoTime();
    thread = Thread.currentThread();
  }

  /** The length of the last sampled call; 0 if its thread has made no other since. */
  long sampledCallNanos() {
    return callNanos;
  }

  void endSample() {
    if (thread == Thread.currentThread()) {
      thread = null;
      callNanos = System.nanoTime() - since;
      sampled.plainNanos += callsPerSample * Math.min(callNanos, LONGEST_CALL_NANOS);
    }
  }
}
