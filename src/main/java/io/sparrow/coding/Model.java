package io.sparrow.coding;

import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.coding.layers.Layer;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.InvalidSettingException;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * What a learner returns and a file holds: a preparation, any unpenalised layers, atoms, and a
 * coder's settings. Loading a saved model gives the same codes, bit for bit.
 *
 * <p>Immutable, and safe to share between threads. {@link #preparation}, {@link #dictionary} and
 * {@link #coder} allocate nothing.
 */
public final class Model {
  private static final String PLAIN = "dictionary";
  private static final String LAYERED = "layered";
  private static final List<String> CODER_SETTINGS =
      List.of(
          "sparsity",
          "max_residual",
          "max_rms_residual",
          "lambda",
          "non_negative",
          "max_iterations",
          "admm_tolerance");

  static {
    ModelAccess.register(new Access());
  }

  /** The layers before the last. */
  final Layer[] layers;

  /** JSDL's λ, and NaN for other learners. */
  final double lambda;

  /** Null where it is not known. */
  final Penalty penalty;

  private final Preparation preparation;
  private final Coder lastCoder;
  private final Coder coder;
  private final List<String> headings;

  private Model(
      Preparation preparation,
      Layer[] layers,
      Coder last,
      double lambda,
      Penalty penalty,
      List<String> headings) {
    if (last instanceof StagedCoder) {
      throw new InvalidSettingException(
          "coder", "prepares its signals already, expected one from a builder");
    }
    this.preparation = preparation;
    this.layers = layers;
    this.lambda = lambda;
    this.penalty = penalty;
    this.headings = headings;
    lastCoder = last;
    for (int i = 0; i < layers.length; i++) {
      int next = i + 1 < layers.length ? layers[i + 1].dimension() : last.dimension();
      Require.equal("the length of an atom of layer " + (i + 2), next, layers[i].width());
    }
    if (layers.length > 0
        && last instanceof LinearEncoder linear
        && activation() == Activation.LINEAR) {
      // Linear layers fold into the encoder.
      last = new LinearEncoder(Dictionary.of(signalAtoms()), toSignalSpace(linear.encoder));
      layers = Layer.NONE;
    }
    coder =
        layers.length == 0 && preparation.isNone()
            ? last
            : new StagedCoder(preparation, layers, last);
  }

  /** A model that prepares signals and then gives them to a coder. */
  public static Model of(Preparation preparation, Coder coder) {
    return new Model(preparation, Layer.NONE, coder, Double.NaN, null, List.of());
  }

  /** What is done to a signal before it is coded. */
  public Preparation preparation() {
    return preparation;
  }

  /** The atoms that the codes refer to: in a model of several layers, those of the last. */
  public Dictionary dictionary() {
    return lastCoder.dictionary();
  }

  /** The coder for raw signals: it prepares them and takes them through the layers itself. */
  public Coder coder() {
    return coder;
  }

  /** Returns this model with another coder over the same dictionary. */
  public Model withCoder(Function<Dictionary, ? extends Coder> newCoder) {
    return new Model(preparation, layers, newCoder.apply(dictionary()), lambda, penalty, headings);
  }

  /** The coder behind {@link #coder}, with its settings. It takes what {@link #prepare} gives. */
  public Coder lastCoder() {
    return lastCoder;
  }

  /**
   * The names of the columns that the model was learned from, in order; empty if they had none.
   * Values go by position, so compare these with the headings of a later table.
   */
  public List<String> headings() {
    return headings;
  }

  /** Returns this model with a heading for each value of a raw signal, or with none. */
  public Model withHeadings(List<String> newHeadings) {
    if (!newHeadings.isEmpty() && newHeadings.size() != coder.dimension()) {
      throw Require.failure(
          "headings", "a list of " + newHeadings.size(), coder.dimension() + " or none");
    }
    return new Model(preparation, layers, lastCoder, lambda, penalty, List.copyOf(newHeadings));
  }

  /** The λ that JSDL trained with, given or chosen. Empty unless a {@link Penalty} was used. */
  public OptionalDouble lambda() {
    return Double.isNaN(lambda) ? OptionalDouble.empty() : OptionalDouble.of(lambda);
  }

  /** The penalty that JSDL trained with. A saved model remembers only a built-in one. */
  public Optional<Penalty> penalty() {
    return Optional.ofNullable(penalty);
  }

  /**
   * Returns raw signals as {@link #dictionary} sees them, in a new matrix: prepared, and taken
   * through the layers. A {@link GroupCoder} over that dictionary takes them from there.
   */
  public Matrix prepare(Matrix signals) {
    Require.equal("the length of a signal", signals.columns(), coder.dimension());
    Matrix prepared = preparation.apply(signals);
    for (Layer layer : layers) {
      prepared = layer.encode(prepared);
    }
    return prepared;
  }

  /** Returns each atom as a prepared signal, decoded through any layers, in a new matrix. */
  public Matrix signalAtoms() {
    return toSignalSpace(dictionary().atoms());
  }

  private Matrix toSignalSpace(Matrix rows) {
    for (int i = layers.length - 1; i >= 0; i--) {
      rows = layers[i].decode(rows);
    }
    return rows;
  }

  /** The first activation that is not linear, if there is one. */
  private Activation activation() {
    for (Layer layer : layers) {
      if (layer.activation() != Activation.LINEAR) {
        return layer.activation();
      }
    }
    return Activation.LINEAR;
  }

  private String kind() {
    return layers.length == 0 ? PLAIN : LAYERED;
  }

  /**
   * Returns a new map of facts for people to read, in order: {@code kind}, {@code atoms}, {@code
   * dimension}, {@code preparation}, any {@code layers} and {@code activation}, {@code coder} and
   * its settings, and JSDL's {@code penalty} and {@code joint-lambda}. Later versions may add
   * facts.
   */
  public Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    String atoms = Integer.toString(dictionary().atomCount());
    facts.put("kind", kind());
    facts.put("atoms", atoms);
    facts.put("dimension", Integer.toString(coder.dimension()));
    facts.put("preparation", preparation.toString());
    if (layers.length > 0) {
      StringBuilder widths = new StringBuilder();
      for (Layer layer : layers) {
        widths.append(layer.width()).append(',');
      }
      facts.put("layers", widths + atoms);
      facts.put("activation", activation().toString());
    }
    describeCoder(facts);
    if (!Double.isNaN(lambda)) {
      facts.put("penalty", penalty instanceof BuiltInPenalty ? penalty.toString() : "custom");
      facts.put("joint-lambda", Double.toString(lambda));
    }
    return facts;
  }

  /** Reads back what the coder would save, so that no coder needs to describe itself. */
  private void describeCoder(Map<String, String> facts) {
    Archive saved = Archive.create(PLAIN);
    lastCoder.save(saved);
    try {
      facts.put("coder", saved.text("coder"));
      for (String name : CODER_SETTINGS) {
        if (saved.has(name)) {
          double value = saved.number(name);
          facts.put(
              name.replace('_', '-'),
              value == (int) value ? Integer.toString((int) value) : Double.toString(value));
        }
      }
      if (saved.has("admm_tolerance")) {
        facts.put("solver", "admm");
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public String toString() {
    return describe().toString();
  }

  /** Writes an {@code .npz} file. A failure leaves any older file whole. */
  public void save(Path file) throws IOException {
    writeTo(Archive.create(kind())).save(file);
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    writeTo(Archive.create(kind())).writeTo(out);
  }

  /** Reads a saved model, or a plain matrix of atoms, which gets {@link Omp} with its defaults. */
  public static Model load(Path file) throws IOException {
    return from(Archive.read(file), file);
  }

  /** Reads a saved model or an {@code .npy} of atoms, such as a class-path resource. */
  public static Model load(InputStream in) throws IOException {
    return from(Archive.read(in), "the stream");
  }

  private Archive writeTo(Archive archive) {
    archive.put("kind", kind());
    archive.put("atoms", dictionary().atoms());
    preparation.save(archive);
    lastCoder.save(archive);
    if (layers.length > 0) {
      archive.put("hidden_layers", layers.length);
    }
    for (int i = 0; i < layers.length; i++) {
      layers[i].save(archive.section("layer" + (i + 1) + "_"));
    }
    if (!Double.isNaN(lambda)) {
      archive.put("joint_lambda", lambda);
    }
    if (penalty instanceof BuiltInPenalty) {
      archive.put("joint_penalty", penalty.toString());
    }
    if (!headings.isEmpty()) {
      archive.put("headings", headings.toArray(new String[0]));
    }
    return archive;
  }

  private static Model from(Archive archive, Object source) throws IOException {
    String kind = archive.text("kind");
    if (!List.of("atoms", PLAIN, LAYERED).contains(kind)) {
      throw new IOException(source + ": its kind is " + kind + ", expected dictionary or layered");
    }
    try {
      Dictionary dictionary = Dictionary.of(archive.matrix("atoms"));
      if (kind.equals("atoms")) {
        return of(Preparation.none(), Omp.builder(dictionary).build());
      }
      int hidden =
          kind.equals(PLAIN)
              ? 0
              : Require.atLeast("hidden_layers", archive.integer("hidden_layers"), 1);
      List<Layer> layers = new ArrayList<>();
      for (int i = 1; i <= hidden; i++) {
        layers.add(Layer.load(archive.section("layer" + i + "_")));
      }
      return new Model(
          Preparation.load(archive),
          layers.toArray(Layer.NONE),
          loadCoder(dictionary, archive),
          archive.has("joint_lambda")
              ? Require.nonNegative("joint_lambda", archive.number("joint_lambda"))
              : Double.NaN,
          archive.has("joint_penalty") ? Penalty.named(archive.text("joint_penalty")) : null,
          archive.has("headings") ? List.of(archive.texts("headings")) : List.of());
    } catch (IllegalArgumentException e) {
      throw new IOException(source + ": the model is not valid: " + e.getMessage(), e);
    }
  }

  private static Coder loadCoder(Dictionary dictionary, Archive archive) throws IOException {
    String name = archive.text("coder");
    return switch (name) {
      case Omp.NAME -> Omp.load(dictionary, archive);
      case Ormp.NAME -> Ormp.builder(dictionary).load(archive).build();
      case SubspacePursuit.NAME -> SubspacePursuit.builder(dictionary).load(archive).build();
      case LinearEncoder.NAME -> new LinearEncoder(dictionary, archive.matrix("encoder"));
      case Lasso.NAME -> Lasso.load(dictionary, archive);
      default -> throw Require.failure("the coder", name, "one that this version knows");
    };
  }

  private static final class Access extends ModelAccess {
    @Override
    public void save(Model model, Archive section) {
      model.writeTo(section);
    }

    @Override
    public Model load(Archive section, Object source) throws IOException {
      return from(section, source);
    }

    @Override
    public void savePreparation(Preparation preparation, Archive archive) {
      preparation.save(archive);
    }

    @Override
    public Preparation loadPreparation(Archive archive) throws IOException {
      return Preparation.load(archive);
    }

    @Override
    public Coder linearEncoder(Dictionary dictionary, Matrix encoder) {
      return new LinearEncoder(dictionary, encoder);
    }

    @Override
    public Model layered(
        Preparation preparation, List<Layer> layers, Coder last, double lambda, Penalty penalty) {
      return new Model(
          preparation,
          layers.toArray(Layer.NONE),
          last,
          penalty == null ? Double.NaN : lambda,
          penalty,
          List.of());
    }
  }
}
