package io.sparrow.coding;

import static io.sparrow.kernel.Vectors.ops;

import io.sparrow.linalg.internal.Require;

/** The penalties that have a name. Only ℓ2,1 and ℓ2,1−2 have no parameter, which is then 0. */
record BuiltInPenalty(Shape shape, double parameter) implements Penalty {
  enum Shape {
    L21("l21"),
    L21_MINUS_2("l21-2"),
    L2P("l2p"),
    MCP("mcp"),
    SCAD("scad");

    private final String label;

    Shape(String label) {
      this.label = label;
    }
  }

  static Penalty parse(String text) {
    String[] parts = text.split(":", 2);
    boolean plain = parts.length == 1;
    try {
      return switch (plain ? text : parts[0] + ":") {
        case "l21" -> Penalty.l21();
        case "l21-2" -> Penalty.l21Minus2();
        case "l2p", "l2p:" -> Penalty.l2p(plain ? 0.5 : Double.parseDouble(parts[1]));
        case "mcp", "mcp:" -> Penalty.mcp(plain ? 3 : Double.parseDouble(parts[1]));
        case "scad", "scad:" -> Penalty.scad(plain ? 3.7 : Double.parseDouble(parts[1]));
        default -> throw Require.failure("penalty", text, "l21, l21-2, l2p, mcp or scad");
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
    return shape == Shape.L21_MINUS_2 ? sum - lambda * ops().norm(norms, 0, norms.length) : sum;
  }

  private double term(double t, double lambda) {
    double clipped = Math.min(t, parameter * lambda);
    double excess = Math.max(0, clipped - lambda);
    return switch (shape) {
      case L21, L21_MINUS_2 -> lambda * t;
      case L2P -> lambda * Math.pow(t, parameter);
      case MCP -> lambda * clipped - clipped * clipped / (2 * parameter);
      case SCAD -> lambda * clipped - excess * excess / (2 * (parameter - 1));
    };
  }

  @Override
  public void slopesInto(double[] norms, double lambda, double[] slopes) {
    double total = ops().norm(norms, 0, norms.length);
    for (int i = 0; i < norms.length; i++) {
      // Every penalty starts as ℓ2,1. The true slopes of ℓ2,p would never leave zero.
      slopes[i] = total == 0 ? lambda : Math.max(0, slope(norms[i], total, lambda));
    }
  }

  private double slope(double t, double total, double lambda) {
    return switch (shape) {
      case L21 -> lambda;
      case L21_MINUS_2 -> lambda * (1 - t / total);
      case L2P -> lambda * parameter * Math.pow(t, parameter - 1);
      case MCP -> lambda - t / parameter;
      case SCAD -> Math.min(lambda, (parameter * lambda - t) / (parameter - 1));
    };
  }

  @Override
  public String toString() {
    return parameter == 0 ? shape.label : shape.label + ":" + parameter;
  }
}
