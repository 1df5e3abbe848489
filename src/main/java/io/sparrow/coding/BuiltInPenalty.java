package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.linalg.check.Require;
import java.util.List;

/** The penalties that have a name. Only ℓ2,1 and ℓ2,1−2 have no parameter, which is then 0. */
final class BuiltInPenalty implements Penalty {
  static final int L21 = 0;
  static final int L21_MINUS_2 = 1;
  static final int L2P = 2;
  static final int MCP = 3;
  static final int SCAD = 4;

  private static final List<String> NAMES = List.of("l21", "l21-2", "l2p", "mcp", "scad");

  private final int shape;
  private final double parameter;

  BuiltInPenalty(int shape, double parameter) {
    this.shape = shape;
    this.parameter = parameter;
  }

  static Penalty parse(String text) {
    String[] parts = text.split(":", 2);
    boolean plain = parts.length == 1;
    try {
      int shape = NAMES.indexOf(parts[0]);
      if (shape < (plain ? L21 : L2P)) {
        throw Require.failure("penalty", text, "l21, l21-2, l2p, mcp or scad");
      }
      return switch (shape) {
        case L2P -> Penalty.l2p(plain ? 0.5 : Double.parseDouble(parts[1]));
        case MCP -> Penalty.mcp(plain ? 3 : Double.parseDouble(parts[1]));
        case SCAD -> Penalty.scad(plain ? 3.7 : Double.parseDouble(parts[1]));
        default -> new BuiltInPenalty(shape, 0);
      };
    } catch (NumberFormatException e) {
      throw Require.failure("penalty", text, "a number after the colon");
    }
  }

  @Override
  public double value(double[] norms, double lambda) {
    double sum = 0;
    for (double norm : norms) {
      sum += term(norm, lambda);
    }
    return shape == L21_MINUS_2 ? sum - lambda * ops().norm(norms, 0, norms.length) : sum;
  }

  private double term(double t, double lambda) {
    double clipped = Math.min(t, parameter * lambda);
    double excess = Math.max(0, clipped - lambda);
    return switch (shape) {
      case L2P -> lambda * Math.pow(t, parameter);
      case MCP -> lambda * clipped - clipped * clipped / (2 * parameter);
      case SCAD -> lambda * clipped - excess * excess / (2 * (parameter - 1));
      default -> lambda * t;
    };
  }

  @Override
  public void slopesInto(double[] norms, double lambda, double[] slopes) {
    double total = ops().norm(norms, 0, norms.length);
    for (int i = 0; i < norms.length; i++) {
      // Every penalty starts as ℓ2,1. The true slopes of ℓ2,p would never leave zero.
      slopes[i] = total == 0 || lambda == 0 ? lambda : Math.max(0, slope(norms[i], total, lambda));
    }
  }

  private double slope(double t, double total, double lambda) {
    return switch (shape) {
      case L21_MINUS_2 -> lambda * (1 - t / total);
      case L2P -> lambda * parameter * Math.pow(t, parameter - 1);
      case MCP -> lambda - t / parameter;
      case SCAD -> Math.min(lambda, (parameter * lambda - t) / (parameter - 1));
      default -> lambda;
    };
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BuiltInPenalty that
        && shape == that.shape
        && parameter == that.parameter;
  }

  @Override
  public int hashCode() {
    return shape;
  }

  @Override
  public String toString() {
    return parameter == 0 ? NAMES.get(shape) : NAMES.get(shape) + ":" + parameter;
  }
}
