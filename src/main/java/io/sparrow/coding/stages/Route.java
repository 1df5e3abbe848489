package io.sparrow.coding.stages;

import io.sparrow.coding.solver.Atoms;
import java.util.List;

/**
 * What a raw signal goes through before it meets the atoms.
 *
 * @param preparation the first stage
 * @param layers those that follow, if any
 */
public record Route(Steps preparation, List<LayerMap> layers) {
  /** The number of values in a raw signal. */
  public int dimension(Atoms atoms) {
    return layers.isEmpty() ? atoms.dimension() : layers.get(0).dimension();
  }

  @Override
  public String toString() {
    return "preparation: " + preparation + (layers.isEmpty() ? "" : "; layers: " + layers.size());
  }
}
