package io.sparrow.classify;

import io.sparrow.classify.patches.PatchMap;
import io.sparrow.classify.pipeline.Steps;
import io.sparrow.classify.rule.Rows;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.Report;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.ThreadGuard;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns an image into features: the same ones alone, in any batch and on any number of threads.
 * {@link PatchFeatures} learns one, and a {@link Pipeline} takes it. It computes in single
 * precision.
 *
 * <p>Immutable and shared between threads; each thread brings its own {@link Workspace}, with which
 * it allocates nothing once warm.
 */
public final class FeatureMap {
  private static final String KIND = "patch-features";

  final PatchMap map;

  FeatureMap(PatchMap map) {
    this.map = map;
  }

  /** The shape of the images that it takes. */
  public ImageShape shape() {
    return new ImageShape(map.layout());
  }

  /** The number of features of an image. */
  public int featureCount() {
    return map.length();
  }

  /** The dictionary of whitened patches, in which a pixel's channels lie side by side. */
  public Model model() {
    return map.model();
  }

  /** How learning that dictionary went. A file does not keep it. */
  public Optional<Report> report() {
    return map.report();
  }

  /** Returns its sizes and settings by name, for people to read. */
  public Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    map.describe(facts);
    return facts;
  }

  @Override
  public String toString() {
    return "FeatureMap" + describe();
  }

  /** Allocates what one thread needs to use this map. */
  public Workspace newWorkspace() {
    return new Workspace(map);
  }

  /** Returns a row of features for each row of pixels. */
  public Matrix apply(Matrix images) {
    return apply(images, Parallelism.sequential());
  }

  /** Returns a row of features for each row of pixels, allocating a workspace per thread. */
  public Matrix apply(Matrix images, Parallelism parallelism) {
    map.layout().checkLength(images.columns());
    Rows.checkSignals(images);
    Steps steps = new Steps(images.columns(), Preparation.none(), map, null, false);
    return steps.over(images, List.of()).toMatrix(parallelism);
  }

  /** Writes the features of the image that starts at {@code offset}, from {@code featuresAt} on. */
  public void applyInto(
      double[] image, int offset, Workspace workspace, double[] features, int featuresAt) {
    Require.range("the image", image.length, offset, map.layout().dimension());
    Require.range("features", features.length, featuresAt, map.length());
    if (workspace.owner != map) {
      throw Require.failure("workspace", "another map's", "one from this map's newWorkspace()");
    }
    Rows.checkSignal(0, image, offset, map.layout().dimension());
    workspace.guard.enter();
    try {
      workspace.extractor.extract(image, offset, features, featuresAt);
    } finally {
      workspace.guard.leave();
    }
  }

  /** Writes an {@code .npz} file. A failure leaves any older file whole. */
  public void save(Path file) throws IOException {
    toArchive().save(file);
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    toArchive().writeTo(out);
  }

  private Archive toArchive() {
    Archive archive = Archive.create(KIND);
    map.save(archive);
    return archive;
  }

  /** Reads a saved map. */
  public static FeatureMap load(Path file) throws IOException {
    return from(Archive.read(file), file);
  }

  /** Reads a saved map, such as a class-path resource, and leaves the stream open. */
  public static FeatureMap load(InputStream in) throws IOException {
    return from(Archive.read(in), "the stream");
  }

  private static FeatureMap from(Archive archive, Object source) throws IOException {
    try {
      if (!archive.kind().equals(KIND)) {
        throw Require.failure("the kind of model", archive.kind(), KIND);
      }
      return new FeatureMap(PatchMap.load(archive, source));
    } catch (IllegalArgumentException invalid) {
      throw new IOException(source + ": " + invalid.getMessage(), invalid);
    }
  }

  /**
   * Everything that a map writes to while it works. Make one per thread with {@link #newWorkspace}
   * and keep it: it never grows, and it stays usable after an exception. A call that finds another
   * thread in it throws {@link java.util.ConcurrentModificationException}.
   */
  public static final class Workspace {
    private final ThreadGuard guard = new ThreadGuard("workspace");
    private final PatchMap owner;
    private final PatchMap.Extractor extractor;

    private Workspace(PatchMap owner) {
      this.owner = owner;
      extractor = owner.newExtractor();
    }

    /** The bytes that this workspace's arrays hold. */
    public long sizeInBytes() {
      return extractor.sizeInBytes();
    }
  }
}
