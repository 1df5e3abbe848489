package io.sparrow.bench;

import static io.sparrow.bench.Coding.batch;
import static io.sparrow.bench.Coding.omp;
import static io.sparrow.bench.Coding.oneByOne;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Workspace;
import io.sparrow.linalg.CholeskyBatch;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Random;

/** Many problems that are each too small to fill a vector. */
final class TinyArea implements Area {
  private static final int PIXELS = 1_000_000;
  private static final int SIGNALS = 10_000;
  private static final int SYSTEMS = 480;

  @Override
  public void declare(Catalogue catalogue) {
    catalogue.workload("lasso-3x2", () -> unmix(false));
    catalogue.workload("lasso-3x2-non-negative", () -> unmix(true));
    catalogue.workload("omp-3x4", () -> batch(omp(4, 3, 2), SIGNALS));
    catalogue.workload("omp-8x16", () -> batch(omp(16, 8, 4), SIGNALS));
    catalogue.request("omp-8x16-one", () -> oneByOne(omp(16, 8, 4)));
    for (int n : new int[] {4, 8, 12, 16}) {
      catalogue.workload("systems-" + n, () -> systems(n));
    }
    catalogue.gate("lasso-3x2", "omp-8x16", "systems-8");
  }

  /** Noisy mixtures of two stains, as optical densities in red, green and blue. */
  private static Runnable unmix(boolean nonNegative) {
    Matrix stains = Matrix.wrap(new double[] {0.65, 0.70, 0.29, 0.07, 0.99, 0.11}, 2, 3);
    Random random = new Random(1);
    Matrix amounts = Matrix.wrap(random.doubles(2 * PIXELS).toArray(), PIXELS, 2);
    Matrix pixels = new Gemm().multiply(amounts, stains);
    Arrays.setAll(pixels.array(), i -> pixels.array()[i] + 0.05 * random.nextGaussian());
    Coder lasso = Lasso.builder(Dictionary.of(stains)).lambda(0.1).nonNegative(nonNegative).build();
    Workspace workspace = lasso.newWorkspace();
    Codes codes = lasso.newCodes(PIXELS);
    return () -> lasso.encodeInto(pixels, workspace, codes);
  }

  private static Runnable systems(int size) {
    double[] one = Inputs.positiveDefinite(size).array();
    Matrix a = Matrix.zeros(SYSTEMS, one.length);
    Arrays.setAll(a.array(), i -> one[i % one.length]);
    Matrix b = Inputs.gaussian(SYSTEMS, size);
    Matrix x = Matrix.zeros(SYSTEMS, size);
    CholeskyBatch batch = CholeskyBatch.ofSize(size);
    return () -> batch.solveInto(a, b, x);
  }
}
