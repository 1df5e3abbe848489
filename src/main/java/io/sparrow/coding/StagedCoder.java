package io.sparrow.coding;

import io.sparrow.coding.stages.Route;
import io.sparrow.coding.stages.StagedAlgorithm;
import java.util.List;

/** The coder of a model that prepares its signals or takes them through layers. */
final class StagedCoder extends Coder {
  StagedCoder(Preparation preparation, List<Layer> layers, Coder last) {
    super(
        last.dictionary(),
        new StagedAlgorithm(new Route(preparation.steps, Layer.maps(layers)), last.algorithm));
  }
}
