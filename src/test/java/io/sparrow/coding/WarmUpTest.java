package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.sparrow.linalg.Backend;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import io.sparrow.testing.ChildJvm;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void saysWhenItDidNotFinish() {
    assertFalse(WarmUp.run(Duration.ZERO));
    Thread.currentThread().interrupt();
    assertFalse(WarmUp.run(Duration.ofDays(1_000_000)));
    assertTrue(Thread.interrupted());
    assertRefused("timeout", () -> WarmUp.run(Duration.ofSeconds(-1)));
  }

  @Test
  void refusesToGuessWithoutTheAllocationCounter() {
    assumeTrue(Backend.name().equals("vector"));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    threads.setThreadAllocatedMemoryEnabled(false);
    try {
      Exception refusal =
          assertThrows(IllegalStateException.class, () -> WarmUp.run(Duration.ofMinutes(1)));
      assertTrue(refusal.getMessage().contains("platform thread"));
    } finally {
      threads.setThreadAllocatedMemoryEnabled(true);
    }
  }

  @Test
  void leavesAServiceThatNeedsNoCollector() throws Exception {
    List<String> flags =
        List.of(ChildJvm.SIMD, "-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-Xmx6g");
    String output = ChildJvm.run(flags, Service.class);
    assertTrue(output.contains("10000000 calls on the vector backend"), output);
  }

  /** Warms up, meets models that it has not seen, and then serves ten million requests. */
  static final class Service {
    private static final int SIGNALS = 50;
    private static final Random RANDOM = new Random(3);

    /** Compiling a method resolves its class's strings, once. A cold kernel makes megabytes. */
    private static final long ONE_OFF_BYTES = 4096;

    /** The heap's figure moves by whole allocation buffers. */
    private static final long HEAP_SLACK = 5 << 20;

    public static void main(String[] arguments) {
      Coder served = Omp.builder(dictionary(32, 16)).sparsity(3).build();
      assertTrue(WarmUp.run(Duration.ofMinutes(2), served));
      for (int[] shape : new int[][] {{256, 64}, {250, 61}, {7, 3}, {700, 300}}) {
        for (Coder coder : coders(dictionary(shape[0], shape[1]))) {
          Runnable requests = requests(coder);
          requests.run(); // The first call of a class loads it.
          String name = coder.getClass().getSimpleName() + " over " + shape[0] + " atoms";
          long bytes = Allocation.of(requests);
          assertTrue(bytes < ONE_OFF_BYTES, name + " allocated " + bytes);
        }
      }
      Runnable requests = requests(served);
      int calls = 0;
      long used = usedHeap();
      long allocated = Allocation.total();
      for (; calls < 10_000_000; calls += SIGNALS) {
        requests.run();
      }
      allocated = Allocation.total() - allocated;
      used = usedHeap() - used;
      assertTrue(allocated < ONE_OFF_BYTES, "the calls allocated " + allocated);
      assertTrue(used < HEAP_SLACK, "the heap grew by " + used);
      System.out.println(calls + " calls on the " + Backend.name() + " backend");
    }

    private static long usedHeap() {
      return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Its first two atoms are equal. */
    private static Dictionary dictionary(int atoms, int dimension) {
      Matrix values = gaussian(RANDOM, atoms, dimension);
      values.rowRange(0, 1).copyInto(values.rowRange(1, 2));
      return Dictionary.of(values);
    }

    private static List<Coder> coders(Dictionary dictionary) {
      return List.of(
          Omp.builder(dictionary).sparsity(8).build(),
          Omp.builder(dictionary).sparsity(20).maxRmsResidual(0.9).build(),
          Omp.builder(dictionary).sparsity(5).nonNegative(true).build(),
          Ormp.builder(dictionary).sparsity(5).build(),
          SubspacePursuit.builder(dictionary).sparsity(3).build(),
          Lasso.builder(dictionary).lambda(Math.sqrt(4.0 * dictionary.dimension())).build());
    }

    /** One call for each signal, the first being zeros and the second an atom, then a batch. */
    private static Runnable requests(Coder coder) {
      Matrix signals = gaussian(RANDOM, SIGNALS, coder.dimension());
      Matrix.zeros(1, coder.dimension()).copyInto(signals.rowRange(0, 1));
      coder.dictionary().atoms().rowRange(0, 1).copyInto(signals.rowRange(1, 2));
      Matrix batch = signals.rowRange(0, 7);
      Workspace workspace = coder.newWorkspace();
      Code code = coder.newCode();
      Codes codes = coder.newCodes(batch.rows());
      return () -> {
        for (int row = 0; row < SIGNALS; row++) {
          coder.encodeInto(signals.array(), signals.rowStart(row), workspace, code);
        }
        coder.encodeInto(batch, workspace, codes);
      };
    }
  }
}
