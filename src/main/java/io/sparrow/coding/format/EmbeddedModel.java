package io.sparrow.coding.format;

import io.sparrow.coding.Model;
import io.sparrow.io.archive.Archive;
import java.io.IOException;

/** A model as a section of a larger file, such as a classifier's. */
public final class EmbeddedModel {
  private EmbeddedModel() {}

  /** Writes a model's entries, its kind included. */
  public static void save(Model model, Archive section) {
    ModelFormat.write(
        new ModelContents(
            model.preparation(),
            model.layers(),
            model.lastCoder(),
            model.lambda(),
            model.penalty(),
            model.headings()),
        section);
  }

  /** Errors name the source, which is the file. */
  public static Model load(Archive section, Object source) throws IOException {
    ModelContents read = ModelFormat.read(section, source);
    Model model =
        Model.of(read.preparation(), read.layers(), read.coder()).withHeadings(read.headings());
    if (read.lambda().isPresent()) {
      model = model.withLambda(read.lambda().getAsDouble());
    }
    return read.penalty().map(model::withPenalty).orElse(model);
  }
}
