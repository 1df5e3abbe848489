package io.sparrow.learning.run;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Precision;
import java.util.function.Function;

/** The settings of the learners that take any coder. */
public record SparseSettings(
    Function<Dictionary, Coder> newCoder,
    boolean replaceAtoms,
    FixedAtoms fixed,
    Precision precision) {
  /** A coder over a copy of the atoms. */
  public Coder coder(Matrix atoms) {
    return newCoder.apply(Dictionary.of(atoms, precision));
  }

  /** A model over a copy of the atoms. */
  public Model model(Preparation preparation, Matrix atoms) {
    return Model.of(preparation, coder(atoms));
  }
}
