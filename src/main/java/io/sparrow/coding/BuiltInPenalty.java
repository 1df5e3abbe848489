package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.linalg.check.Require;

/** The penalties that have a name, which their {@code toString} gives. */
sealed interface BuiltInPenalty extends Penalty {
  /** What one atom's norm t adds to the penalty. */
  double term(double t, double lambda);

  /** The derivative by one norm t, where all of them have the Euclidean norm {@code total}. */
  double slope(double t, double total, double lambda);

  @Override
  default double value(double[] norms, double lambda) {
    double sum = 0;
    for (double norm : norms) {
      sum += term(norm, lambda);
    }
    return sum;
  }

  @Override
  default void slopesInto(double[] norms, double lambda, double[] slopes) {
    double total = ops().norm(norms, 0, norms.length);
    for (int i = 0; i < norms.length; i++) {
      // Every penalty starts as ℓ2,1. The true slopes of ℓ2,p would never leave zero.
      slopes[i] = total == 0 || lambda == 0 ? lambda : Math.max(0, slope(norms[i], total, lambda));
    }
  }

  static Penalty parse(String text) {
    String[] parts = text.split(":", 2);
    boolean plain = parts.length == 1;
    try {
      return switch (plain ? text : parts[0] + ":") {
        case "l21" -> new L21();
        case "l21-2" -> new L21Minus2();
        case "l2p" -> new L2p(0.5);
        case "mcp" -> new Mcp(3);
        case "scad" -> new Scad(3.7);
        case "l2p:" -> new L2p(Double.parseDouble(parts[1]));
        case "mcp:" -> new Mcp(Double.parseDouble(parts[1]));
        case "scad:" -> new Scad(Double.parseDouble(parts[1]));
        default -> throw Require.failure("penalty", text, "l21, l21-2, l2p, mcp or scad");
      };
    } catch (NumberFormatException e) {
      throw Require.failure("penalty", text, "a number after the colon");
    }
  }

  private static void requireAbove(String name, double value, int bound) {
    if (!(value > bound && Double.isFinite(value))) {
      throw Require.failure(name, value, "a finite number above " + bound);
    }
  }

  record L21() implements BuiltInPenalty {
    @Override
    public double term(double t, double lambda) {
      return lambda * t;
    }

    @Override
    public double slope(double t, double total, double lambda) {
      return lambda;
    }

    @Override
    public String toString() {
      return "l21";
    }
  }

  record L21Minus2() implements BuiltInPenalty {
    @Override
    public double value(double[] norms, double lambda) {
      return BuiltInPenalty.super.value(norms, lambda)
          - lambda * ops().norm(norms, 0, norms.length);
    }

    @Override
    public double term(double t, double lambda) {
      return lambda * t;
    }

    @Override
    public double slope(double t, double total, double lambda) {
      return lambda * (1 - t / total);
    }

    @Override
    public String toString() {
      return "l21-2";
    }
  }

  record L2p(double p) implements BuiltInPenalty {
    public L2p {
      if (!(p > 0 && p <= 1)) {
        throw Require.failure("p", p, "a number above 0 and at most 1");
      }
    }

    @Override
    public double term(double t, double lambda) {
      return lambda * Math.pow(t, p);
    }

    @Override
    public double slope(double t, double total, double lambda) {
      return lambda * p * Math.pow(t, p - 1);
    }

    @Override
    public String toString() {
      return "l2p:" + p;
    }
  }

  record Mcp(double gamma) implements BuiltInPenalty {
    public Mcp {
      requireAbove("gamma", gamma, 1);
    }

    @Override
    public double term(double t, double lambda) {
      double clipped = Math.min(t, gamma * lambda);
      return lambda * clipped - clipped * clipped / (2 * gamma);
    }

    @Override
    public double slope(double t, double total, double lambda) {
      return lambda - t / gamma;
    }

    @Override
    public String toString() {
      return "mcp:" + gamma;
    }
  }

  record Scad(double a) implements BuiltInPenalty {
    public Scad {
      requireAbove("a", a, 2);
    }

    @Override
    public double term(double t, double lambda) {
      double clipped = Math.min(t, a * lambda);
      double excess = Math.max(0, clipped - lambda);
      return lambda * clipped - excess * excess / (2 * (a - 1));
    }

    @Override
    public double slope(double t, double total, double lambda) {
      return Math.min(lambda, (a * lambda - t) / (a - 1));
    }

    @Override
    public String toString() {
      return "scad:" + a;
    }
  }
}
