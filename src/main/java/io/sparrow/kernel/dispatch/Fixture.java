package io.sparrow.kernel.dispatch;

import java.util.Random;

/** The data that a drill trains on. */
public final class Fixture {
  private static final double[] VALUES = new Random(1).doubles(Drill.LENGTH, 0.5, 1).toArray();

  private final double[] data = new double[Drill.LENGTH];

  /** The same array and the same values each time, whatever a drill wrote there. */
  public double[] fresh() {
    System.arraycopy(VALUES, 0, data, 0, data.length);
    return data;
  }
}
