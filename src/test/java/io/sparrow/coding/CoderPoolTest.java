package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.CoderPool.Lease;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Coding from many threads: through a pool, through a coder alone, and by mistake. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CoderPoolTest {
  private final Random random = new Random(11);
  private final Model greedy =
      Model.of(
          Preparation.none(),
          Omp.builder(Dictionary.of(gaussian(random, 24, 8))).sparsity(3).build());
  private final Model convex =
      Model.of(
          Preparation.none().centred(),
          Lasso.builder(Dictionary.of(gaussian(random, 13, 8))).lambda(1).build());
  private final Matrix signals = gaussian(random, 50, 8);
  private final ExecutorService threads = virtualThreadsIfAny();

  private static ExecutorService virtualThreadsIfAny() {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException beforeJdk21) {
      return Executors.newCachedThreadPool();
    }
  }

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  private void onThreads(int count, Callable<Void> work) throws Exception {
    for (Future<Void> done : threads.invokeAll(Collections.nCopies(count, work))) {
      done.get();
    }
  }

  @Test
  void eachRequestSeesOneModelWhileTheyAreSwapped() throws Exception {
    Map<Model, Matrix> expected =
        Map.of(
            greedy,
            greedy.coder().encode(signals).toDense(),
            convex,
            convex.coder().encode(signals).toDense());
    CoderPool pool = CoderPool.of(greedy, 3);
    AtomicInteger held = new AtomicInteger();
    AtomicInteger convexRequests = new AtomicInteger();
    onThreads(
        16,
        () -> {
          for (int row = 0; row < signals.rows(); row++) {
            try (Lease lease = pool.lease()) {
              assertTrue(held.incrementAndGet() <= 3);
              Code code = lease.encode(signals.row(row));
              if (row % 10 == 0) {
                pool.swap(lease.model() == greedy ? convex : greedy);
                Thread.yield();
              }
              assertArrayEquals(expected.get(lease.model()).row(row), code.toDense());
              convexRequests.addAndGet(lease.model() == convex ? 1 : 0);
              held.decrementAndGet();
            }
          }
          return null;
        });
    assertTrue(convexRequests.get() > 0 && convexRequests.get() < 16 * signals.rows());
  }

  @Test
  void aRequestWaitsForAWorkspaceAndThenGetsTheNewestModel() throws Exception {
    CoderPool pool = CoderPool.of(greedy, 1);
    Future<Code> waiting;
    try (Lease lease = pool.lease()) {
      waiting = threads.submit(() -> pool.encode(signals.row(0)));
      pool.swap(convex);
      assertThrows(TimeoutException.class, () -> waiting.get(100, TimeUnit.MILLISECONDS));
      assertSame(greedy, lease.model());
    }
    assertArrayEquals(convex.coder().encode(signals.row(0)).toDense(), waiting.get().toDense());
  }

  @Test
  void aRefusedRequestOrModelLeavesThePoolAsItWas() {
    List<String> headings = List.of("a", "b", "c", "d", "e", "f", "g", "h");
    Model named = greedy.withHeadings(headings);
    CoderPool pool = CoderPool.of(named, 1);
    assertRefused("length of the signal is 3", () -> pool.encode(new double[3]));
    assertRefused("column 1", () -> pool.encode(new double[] {0, Double.NaN, 0, 0, 0, 0, 0, 0}));
    Model shorter =
        Model.of(Preparation.none(), Omp.builder(Dictionary.of(Matrix.identity(3))).build());
    assertRefused("is 3, expected 8", () -> pool.swap(shorter));
    assertRefused(
        "order of columns",
        () -> pool.swap(convex.withHeadings(List.of("b", "a", "c", "d", "e", "f", "g", "h"))));
    assertRefused("size", () -> CoderPool.of(greedy, 0));
    assertSame(named, pool.model());
    assertArrayEquals(
        greedy.coder().encode(signals.row(1)).toDense(), pool.encode(signals.row(1)).toDense());
  }

  @Test
  void aLeaseServesOnlyItsThreadUntilItIsClosed() {
    Lease lease = CoderPool.of(greedy, 1).lease();
    Future<Code> foreign = threads.submit(() -> lease.encode(signals.row(0)));
    assertInstanceOf(
        IllegalStateException.class,
        assertThrows(ExecutionException.class, foreign::get).getCause());
    lease.close();
    assertThrows(IllegalStateException.class, lease::workspace);
    assertThrows(IllegalStateException.class, lease::close);
  }

  @Test
  void aLeaseAllocatesNothingAndACoderAloneOnlyItsCode() {
    CoderPool pool = CoderPool.of(greedy);
    double[] signal = signals.row(0);
    Allocation.assertNoneOnceWarm(
        () -> {
          try (Lease lease = pool.lease()) {
            lease.encode(signal);
          }
        });
    long least = Long.MAX_VALUE;
    for (int call = 0; call < 20; call++) {
      least = Math.min(least, Allocation.of(() -> greedy.coder().encode(signal)));
    }
    assertTrue(least < 400, least + " bytes");
  }

  @Test
  void aCoderAloneServesManyThreads() throws Exception {
    Matrix expected = greedy.coder().encode(signals).toDense();
    onThreads(
        8,
        () -> {
          for (int row = 0; row < signals.rows(); row++) {
            assertArrayEquals(expected.row(row), greedy.coder().encode(signals.row(row)).toDense());
          }
          return null;
        });
  }

  @Test
  void aSharedWorkspaceThrowsAndGivesNoWrongCode() throws Exception {
    Coder coder = greedy.coder();
    Matrix expected = coder.encode(signals).toDense();
    Workspace shared = coder.newWorkspace();
    AtomicInteger refusals = new AtomicInteger();
    Callable<Void> work =
        () -> {
          Codes codes = coder.newCodes(signals.rows());
          while (refusals.get() < 20 && !Thread.interrupted()) {
            try {
              coder.encodeInto(signals, shared, codes);
              assertArrayEquals(expected.array(), codes.toDense().array());
            } catch (ConcurrentModificationException refusal) {
              refusals.incrementAndGet();
            }
          }
          return null;
        };
    // Platform threads, which unlike virtual ones take turns on a single core.
    ExecutorService two = Executors.newFixedThreadPool(2);
    try {
      for (Future<Void> done : two.invokeAll(List.of(work, work))) {
        done.get();
      }
    } finally {
      two.shutdownNow();
    }
    Codes after = coder.newCodes(signals.rows());
    coder.encodeInto(signals, shared, after);
    assertArrayEquals(expected.array(), after.toDense().array());
  }
}
