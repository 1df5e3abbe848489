package io.sparrow.learning.run;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import java.util.function.Function;

/** The settings of the learners that take any coder. */
public record SparseSettings(
    Function<Dictionary, Coder> newCoder, boolean replaceAtoms, FixedAtoms fixed) {
  /** A model over a copy of the atoms. */
  public Model model(Preparation preparation, Matrix atoms) {
    return Model.of(preparation, newCoder.apply(Dictionary.of(atoms)));
  }
}
