package io.sparrow.kernel.dispatch;

/**
 * Calls every method of a family of kernels on the data, and allocates nothing. Over all sizes it
 * takes every branch, and runs each loop that can be empty zero times from index 0, where a bounds
 * check that C2 has hoisted fails and undoes the compilation.
 *
 * <p>C2 optimises for the loops that it is shown: a drill whose inner loops run once or twice costs
 * a tenth of the speed. Longer ones make more garbage.
 *
 * <p>A drill trains the compiler, tells when it has finished, and lets a test compare the forms.
 *
 * @param <T> the family's interface
 */
public interface Drill<T> {
  /** The sizes run from 0 to one below this. */
  int SIZES = 12;

  /** The length of the data. */
  int LENGTH = 2048;

  /** Returns the sum of what the calls returned. */
  double run(T kernels, double[] data, int size);

  /** A drill in single precision. */
  interface OfFloats<T> {
    ThreadLocal<float[]> DATA = ThreadLocal.withInitial(() -> new float[LENGTH]);

    double run(T kernels, float[] data, int size);
  }

  /** For a family that is derived in single precision too, where this becomes {@link #ofFloats}. */
  static <T> Drill<T> ofDoubles(Drill<T> drill) {
    return drill;
  }

  /** Runs a drill on the data rounded to floats, and copies back what it wrote. */
  static <T> Drill<T> ofFloats(OfFloats<T> drill) {
    return (kernels, data, size) -> {
      float[] floats = OfFloats.DATA.get();
      for (int i = 0; i < LENGTH; i++) {
        floats[i] = (float) data[i];
      }
      double result = drill.run(kernels, floats, size);
      for (int i = 0; i < LENGTH; i++) {
        data[i] = floats[i];
      }
      return result;
    };
  }
}
