package io.sparrow.coding.format;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.io.archive.Archive;
import java.io.IOException;

/** The entries of a lasso's settings. */
final class LassoFormat {
  /**
   * A reader that knows only the plain lasso refuses this name, where it would skip the entries.
   */
  static final String EXTENDED = "extended-lasso";

  private LassoFormat() {}

  static String name(Lasso lasso) {
    boolean plain =
        hasLambda(lasso)
            && lasso.weights().isEmpty()
            && lasso.ridge() == 0
            && lasso.groups().isEmpty();
    return plain ? lasso.name() : EXTENDED;
  }

  private static boolean hasLambda(Lasso lasso) {
    return lasso.maxResidual().isEmpty() && lasso.maxL1().isEmpty() && !lasso.isSimplex();
  }

  static void write(Lasso lasso, Archive archive) {
    if (hasLambda(lasso)) {
      archive.put("lambda", lasso.lambda());
    }
    lasso.maxResidual().ifPresent(norm -> archive.put("max_residual", norm));
    lasso.maxL1().ifPresent(norm -> archive.put("max_l1", norm));
    if (lasso.isSimplex()) {
      archive.put("simplex", 1);
    }
    lasso.weights().ifPresent(weights -> archive.put("atom_weights", weights));
    if (lasso.ridge() > 0) {
      archive.put("ridge", lasso.ridge());
    }
    lasso
        .groups()
        .ifPresent(
            labels -> {
              archive.put("atom_groups", labels);
              archive.put("l1_share", lasso.l1Share());
            });
    archive.put("non_negative", lasso.isNonNegative() ? 1 : 0);
    archive.put("max_iterations", lasso.maxIterations());
    if (lasso.solver() == Lasso.Solver.ADMM) {
      archive.put("admm_tolerance", lasso.tolerance());
    }
  }

  static Lasso read(Dictionary dictionary, Archive archive) throws IOException {
    Lasso.Builder builder = Lasso.builder(dictionary);
    if (archive.has("max_residual")) {
      builder.maxResidual(archive.number("max_residual"));
    } else if (archive.has("max_l1")) {
      builder.maxL1(archive.number("max_l1"));
    } else if (archive.has("simplex")) {
      builder.simplex();
    } else {
      builder.lambda(archive.number("lambda"));
    }
    if (archive.has("atom_weights")) {
      builder.weights(archive.doubles("atom_weights"));
    }
    if (archive.has("ridge")) {
      builder.ridge(archive.number("ridge"));
    }
    if (archive.has("atom_groups")) {
      builder.groups(archive.ints("atom_groups")).l1Share(archive.number("l1_share"));
    }
    if (archive.has("admm_tolerance")) {
      builder.solver(Lasso.Solver.ADMM).tolerance(archive.number("admm_tolerance"));
    }
    return builder
        .nonNegative(archive.integer("non_negative") != 0)
        .maxIterations(archive.integer("max_iterations"))
        .build();
  }
}
