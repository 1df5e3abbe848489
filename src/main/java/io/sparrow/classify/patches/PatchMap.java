package io.sparrow.classify.patches;

import io.sparrow.coding.Model;
import io.sparrow.coding.format.EmbeddedModel;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.Report;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** A learned map from an image to features: cut patches, code them, pool, take square roots. */
public final class PatchMap {
  /** A block of features must fit in an array with room to spare. */
  private static final int MAX_FEATURES = 1 << 24;

  private final Cutting cutting;
  private final PatchCoding coding;
  private final int[] sides;
  private final List<PoolingGrid> grids;
  private final int length;

  /** Null after a load. */
  private final Report report;

  PatchMap(Cutting cutting, PatchCoding coding, int[] sides, Report report) {
    this.cutting = cutting;
    this.coding = coding;
    this.sides = checkSides(sides);
    this.report = report;
    grids = Arrays.stream(sides).mapToObj(side -> new PoolingGrid(side, cutting)).toList();
    long features = grids.stream().mapToLong(PoolingGrid::cells).sum() * coding.responses();
    if (features > MAX_FEATURES) {
      throw Require.failure("the number of features", features, "at most " + MAX_FEATURES);
    }
    length = (int) features;
  }

  public static int[] checkSides(int[] sides) {
    Require.atLeast("the number of grids", sides.length, 1);
    Arrays.stream(sides).forEach(side -> Require.atLeast("grids", side, 1));
    return sides.clone();
  }

  public Layout layout() {
    return cutting.layout();
  }

  /** The number of features. */
  public int length() {
    return length;
  }

  public Model model() {
    return coding.model;
  }

  public Optional<Report> report() {
    return Optional.ofNullable(report);
  }

  public void describe(Map<String, String> facts) {
    facts.put("image-shape", layout().toString());
    facts.put("patch-size", Integer.toString(cutting.size()));
    facts.put("patch-stride", Integer.toString(cutting.stride()));
    facts.put("patch-atoms", Integer.toString(model().dictionary().atomCount()));
    facts.put(
        "patch-coder", coding.threshold.isPresent() ? "threshold" : model().lastCoder().name());
    coding.threshold.ifPresent(value -> facts.put("threshold", Double.toString(value)));
    facts.put(
        "grids", Arrays.stream(sides).mapToObj(Integer::toString).collect(Collectors.joining(",")));
    facts.put("features", Integer.toString(length));
  }

  public void save(Archive archive) {
    layout().save(archive);
    archive.put("patch_size", cutting.size());
    archive.put("patch_stride", cutting.stride());
    archive.put("black", cutting.black());
    archive.put("white", cutting.white());
    archive.put("power", cutting.power());
    archive.put("contrast_floor", cutting.contrastFloor());
    archive.put("patch_mean", coding.whitening.mean());
    archive.put("whitening", coding.whitening.matrix());
    archive.put("thresholded", coding.threshold.isPresent() ? 1 : 0);
    archive.put("threshold", coding.threshold.orElse(0));
    archive.put("signed", coding.signed ? 1 : 0);
    archive.put("grids", sides);
    EmbeddedModel.save(coding.model, archive.section("patches/"));
  }

  public static PatchMap load(Archive archive, Object source) throws IOException {
    Cutting cutting =
        new Cutting(
            Layout.load(archive),
            archive.integer("patch_size"),
            archive.integer("patch_stride"),
            archive.number("black"),
            archive.number("white"),
            archive.integer("power"),
            archive.number("contrast_floor"));
    int length = cutting.patchLength();
    double[] mean = archive.doubles("patch_mean");
    Matrix matrix = archive.matrix("whitening");
    Model model = EmbeddedModel.load(archive.section("patches/"), source);
    Require.equal("the length of patch_mean", mean.length, length);
    Require.finite("patch_mean", 0, mean, 0, length);
    Require.shape("whitening", matrix, length, length);
    Require.finite("whitening", matrix);
    Require.equal("the length of an atom", model.coder().dimension(), length);
    double threshold = Require.nonNegative("threshold", archive.number("threshold"));
    PatchCoding coding =
        new PatchCoding(
            new Whitening(mean, matrix),
            model,
            archive.integer("thresholded") != 0
                ? OptionalDouble.of(threshold)
                : OptionalDouble.empty(),
            archive.integer("signed") != 0);
    return new PatchMap(cutting, coding, archive.ints("grids"), null);
  }

  public Extractor newExtractor() {
    return new Extractor();
  }

  /** Applies the map, and holds the scratch for that. For one thread. */
  public final class Extractor {
    private final int across = cutting.across();
    private final int width = coding.responses();
    private final PatchCutter cutter = new PatchCutter(cutting);
    private final PatchCoding.Responder responder = coding.newResponder(across);
    private final float[] patches = new float[Require.arrayLength(across, cutting.patchLength())];
    private final float[] responses = new float[Require.arrayLength(across, width)];
    private final float[] rowSum = new float[width];
    private final float[] pooled = new float[length];

    /** The features lie grid by grid, cell by cell in reading order, and response by response. */
    public void extract(double[] image, int from, double[] features, int to) {
      cutter.load(image, from);
      Arrays.fill(pooled, 0);
      for (int row = 0; row < cutting.down(); row++) {
        cutter.cut(row, 0, across, patches);
        responder.respond(patches, across, responses);
        for (int i = 0, at = 0; i < grids.size(); at += grids.get(i++).cells() * width) {
          grids.get(i).add(row, responses, width, rowSum, pooled, at);
        }
      }
      for (int i = 0; i < length; i++) {
        features[to + i] = (float) Math.sqrt(pooled[i]);
      }
    }

    public long sizeInBytes() {
      long floats = (long) patches.length + responses.length + rowSum.length + pooled.length;
      return Float.BYTES * floats + cutter.sizeInBytes() + responder.sizeInBytes();
    }
  }
}
