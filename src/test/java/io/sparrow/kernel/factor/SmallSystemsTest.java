package io.sparrow.kernel.factor;

import static io.sparrow.kernel.factor.Triangles.BATCH;
import static io.sparrow.kernel.factor.Triangles.at;
import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.kernel.rows.IndexedRows;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class SmallSystemsTest {
  private static final int[] PICKS = {-1, 3, 0, 4, 2, 1, -1};

  @Test
  void kernelsAreRightColdAndWarm() {
    checkSystems();
    checkRows();
    IndexedRows rows = IndexedRows.ofLength(75);
    double[] table = new double[5 * 75];
    double[] x = new double[75];
    double[] systems = new double[at(6, 0)];
    Allocation.assertNoneOnceWarm(
        () -> {
          for (int i = 0; i < 100; i++) {
            rows.dot(table, PICKS, 1, 6, x, 0, systems, 0);
            rows.subtract(table, PICKS, table, 1, 6, x, 0, x, 0);
            rows.spread(table, PICKS, x, 1, 6, x);
            SmallSystems.ops().solve(systems, 5);
          }
        });
    checkSystems();
    checkRows();
  }

  private static void checkSystems() {
    Random random = new Random(1);
    for (int size = 0; size < 10; size++) {
      double[] systems = new double[at(size + 1, 0)];
      Matrix answers = gaussian(random, BATCH, size);
      for (int lane = 0; lane < BATCH; lane++) {
        Matrix root = gaussian(random, size, size + 5);
        Matrix gram = product(root, root.transpose());
        Matrix side = product(answers.rowRange(lane, lane + 1), gram);
        for (int i = 0; i < size; i++) {
          for (int j = 0; j <= i; j++) {
            systems[at(i, j) + lane] = gram.get(i, j);
          }
          systems[at(size, i) + lane] = side.get(0, i);
        }
      }
      SmallSystems.ops().solve(systems, size);
      assertClose(
          answers, Matrix.wrap(systems, at(size, 0), size, BATCH, BATCH).transpose(), 1e-11);
    }
  }

  private static void checkRows() {
    Random random = new Random(2);
    for (int length : new int[] {1, 7, 8, 33, 64, 75}) {
      IndexedRows rows = IndexedRows.ofLength(length);
      Matrix table = gaussian(random, 5, length);
      Matrix x = gaussian(random, 1, length);
      double[] weights = gaussian(random, 1, 7).array();
      Matrix dense = Matrix.zeros(1, 5);
      double[] dots = new double[6 * BATCH];
      rows.dot(table.array(), PICKS, 1, 6, x.array(), 0, dots, BATCH);
      for (int i = 1; i < 6; i++) {
        dense.set(0, PICKS[i], weights[i]);
        assertEquals(product(table, x.transpose()).get(PICKS[i], 0), dots[i * BATCH], 1e-12);
      }
      Matrix left = Matrix.zeros(1, length);
      rows.subtract(table.array(), PICKS, weights, 1, 6, x.array(), 0, left.array(), 0);
      assertClose(difference(x, product(dense, table)), left, 1e-12);
      Matrix expected = sum(1, table, 1, product(dense.transpose(), x));
      rows.spread(table.array(), PICKS, weights, 1, 6, x.array());
      assertClose(expected, table, 1e-12);
    }
  }
}
