package io.sparrow.coding.internal;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;

/**
 * A learner's own dictionary, whose atoms change between coding steps. Coders and workspaces over
 * it follow the changes, so an iteration allocates nothing. A model never holds one.
 */
public final class WorkingDictionary extends Dictionary {
  public WorkingDictionary(Matrix atoms) {
    super(atoms);
  }

  /** Copies new atoms of the same shape. No coder may be running. */
  public void update(Matrix atoms) {
    reload(atoms);
  }
}
