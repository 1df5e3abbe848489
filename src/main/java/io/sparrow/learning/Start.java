package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Random;

/** Where a {@link Learner} takes its first atoms from. Later versions may add starts. */
public enum Start {
  /**
   * Signals drawn at random. Where there are too few, {@link Jsdl} starts with fewer atoms, and the
   * others add random directions.
   */
  DATA,
  /** The {@link #overcompleteDct} of a square patch if d is a square, and else of one row. */
  DCT,
  /** Uniformly random directions. */
  RANDOM,
  /** The leading singular vectors. Where there are too few, it is as with {@link #DATA}. */
  SVD;

  /** Returns atoms of any norm, with rows of zeros where random directions belong. */
  Matrix atoms(Matrix signals, int count, Random random) {
    int dimension = signals.columns();
    if (this == DCT) {
      int side = (int) Math.sqrt(dimension);
      int height = side * side == dimension ? side : 1;
      return overcompleteDct(height, dimension / height, count).atoms();
    }
    Matrix atoms = Matrix.zeros(count, dimension);
    if (this == SVD) {
      Matrix vectors = new Spectrum(signals).vectors;
      int leading = Math.min(count, vectors.rows());
      vectors.rowRange(0, leading).copyInto(atoms.rowRange(0, leading));
    } else if (this == DATA) {
      int[] order = numbers(signals.rows());
      for (int atom = 0, left = order.length; atom < count && left > 0; ) {
        int from = signals.rowStart(draw(order, left--, random));
        if (ops().norm(signals.array(), from, dimension) > 0) {
          System.arraycopy(signals.array(), from, atoms.array(), atom++ * dimension, dimension);
        }
      }
    }
    return atoms;
  }

  /** Scales an atom to unit norm and returns the norm it had. Zeros get a random direction. */
  static double makeUnit(Matrix atoms, int atom, Random random) {
    double norm = Factorisation.normalise(atoms.array(), atoms.rowStart(atom), atoms.columns());
    if (norm == 0) {
      for (int i = 0; i < atoms.columns(); i++) {
        atoms.set(atom, i, random.nextGaussian());
      }
      makeUnit(atoms, atom, random);
    }
    return norm;
  }

  /** Draws one of the first {@code left} numbers of an order, and moves it behind them. */
  static int draw(int[] order, int left, Random random) {
    int pick = random.nextInt(left);
    int drawn = order[pick];
    order[pick] = order[left - 1];
    order[left - 1] = drawn;
    return drawn;
  }

  /** The numbers below {@code count}, in order. */
  static int[] numbers(int count) {
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = i;
    }
    return numbers;
  }

  /**
   * Allocates the overcomplete cosine dictionary for patches stored row by row: products of a
   * vertical and a horizontal cosine, of unit norm. The first atom is flat and the others have mean
   * 0. A signal of d samples is a patch of height 1.
   */
  public static Dictionary overcompleteDct(int height, int width, int atomCount) {
    Require.atLeast("height", height, 1);
    Require.atLeast("width", width, 1);
    Require.atLeast("atomCount", atomCount, 1);
    Matrix atoms = Matrix.zeros(atomCount, Require.arrayLength(height, width));
    double balanced = Math.ceil(Math.sqrt((double) atomCount * width / height));
    int across = height == 1 ? atomCount : width == 1 ? 1 : (int) Math.min(atomCount, balanced);
    int down = (atomCount + across - 1) / across;
    for (int atom = 0; atom < atomCount; atom++) {
      double[] vertical = cosine(height, atom / across, down);
      double[] horizontal = cosine(width, atom % across, across);
      for (int i = 0; i < height * width; i++) {
        atoms.set(atom, i, vertical[i / width] * horizontal[i % width]);
      }
    }
    return Dictionary.of(atoms);
  }

  private static double[] cosine(int length, int frequency, int frequencies) {
    double[] wave = new double[length];
    double sum = 0;
    for (int i = 0; i < length; i++) {
      wave[i] = StrictMath.cos(Math.PI * i * frequency / frequencies);
      sum += wave[i];
    }
    for (int i = 0; i < length && frequency > 0 && length > 1; i++) {
      wave[i] -= sum / length;
    }
    Factorisation.normalise(wave, 0, length);
    return wave;
  }
}
