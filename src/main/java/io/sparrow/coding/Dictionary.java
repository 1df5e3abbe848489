package io.sparrow.coding;

import io.sparrow.coding.solver.Atoms;
import io.sparrow.linalg.Matrix;

/**
 * K atoms of d values each. They need not have unit norm: coefficients refer to the atoms as given.
 *
 * <p>Immutable, and safe to share between threads. It holds 16·K·d bytes, and from the first
 * workspace that needs it a Gram matrix of 8·K² bytes, which all its coders share. Where that would
 * exceed 128 MiB or a quarter of the heap, coders work without it: the greedy ones give the same
 * bits, and the lasso the same codes to rounding. The first {@link Mask} adds 8·K·d bytes, and so
 * does the first coder of JSDL.
 */
public final class Dictionary {
  final Atoms atoms;

  private Dictionary(Atoms atoms) {
    this.atoms = atoms;
  }

  /** Copies the rows of a matrix as atoms. */
  public static Dictionary of(Matrix atoms) {
    return new Dictionary(new Atoms(atoms));
  }

  /** K, the number of atoms. */
  public int atomCount() {
    return atoms.count();
  }

  /** d, the number of values in an atom. */
  public int dimension() {
    return atoms.dimension();
  }

  /** Returns the atoms as the rows of a new matrix. */
  public Matrix atoms() {
    return atoms.toMatrix();
  }

  /** The shape, such as {@code 256 x 64 dictionary}. */
  @Override
  public String toString() {
    return atomCount() + " x " + dimension() + " dictionary";
  }
}
