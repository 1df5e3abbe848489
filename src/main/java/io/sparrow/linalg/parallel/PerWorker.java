package io.sparrow.linalg.parallel;

import io.sparrow.linalg.Parallelism;
import java.util.function.Supplier;

/**
 * Scratch for each worker of {@link Chunks}, made when that worker first asks for it.
 *
 * @param <T> the scratch
 */
public final class PerWorker<T> {
  private final Supplier<? extends T> maker;
  private final Object[] made;

  public PerWorker(Parallelism parallelism, Supplier<? extends T> maker) {
    this.maker = maker;
    made = new Object[parallelism.threads()];
  }

  @SuppressWarnings("unchecked") // Only the maker fills the array.
  public T get(int worker) {
    if (made[worker] == null) {
      made[worker] = maker.get();
    }
    return (T) made[worker];
  }
}
