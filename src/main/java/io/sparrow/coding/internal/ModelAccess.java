package io.sparrow.coding.internal;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.layers.Layer;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.List;

/** What Sparrow's other packages may do with a {@link Model}, and its users may not. */
public abstract class ModelAccess {
  private static ModelAccess instance;

  /** {@link Model} makes the only instance as its class is initialised. */
  protected ModelAccess() {}

  public static void register(ModelAccess access) {
    instance = access;
  }

  public static ModelAccess get() {
    try {
      MethodHandles.lookup().ensureInitialized(Model.class);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
    return instance;
  }

  /** Writes a model's entries, its kind included, into a section of a larger archive. */
  public abstract void save(Model model, Archive section);

  /** Errors name the source, which is the file. */
  public abstract Model load(Archive section, Object source) throws IOException;

  public abstract void savePreparation(Preparation preparation, Archive archive);

  public abstract Preparation loadPreparation(Archive archive) throws IOException;

  /** The coder whose code of x is {@code encoder}·x. The matrix has the shape of the atoms. */
  public abstract Coder linearEncoder(Dictionary dictionary, Matrix encoder);

  /** A model from JSDL. The penalty is null where the last layer is the lasso. */
  public abstract Model layered(
      Preparation preparation, List<Layer> layers, Coder last, double lambda, Penalty penalty);
}
