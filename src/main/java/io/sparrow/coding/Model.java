package io.sparrow.coding;

import io.sparrow.io.internal.Archive;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * What a learner returns and a file holds: a preparation, atoms, and a coder's settings.
 *
 * <p>Immutable, and safe to share between threads. Its getters allocate nothing.
 */
public final class Model {
  private static final String KIND = "dictionary";

  private final Preparation preparation;
  private final Coder bareCoder;
  private final Coder coder;

  private Model(Preparation preparation, Coder bareCoder) {
    this.preparation = preparation;
    this.bareCoder = bareCoder;
    coder = preparation.isNone() ? bareCoder : new PreparedCoder(preparation, bareCoder);
  }

  /** A model that prepares signals and then gives them to a coder. */
  public static Model of(Preparation preparation, Coder coder) {
    if (coder instanceof PreparedCoder) {
      throw new IllegalArgumentException(
          "coder prepares its signals already, expected one from a builder");
    }
    return new Model(preparation, coder);
  }

  /** What is done to a signal before it is coded. */
  public Preparation preparation() {
    return preparation;
  }

  /** The atoms that the codes refer to. */
  public Dictionary dictionary() {
    return coder.dictionary();
  }

  /** The coder for raw signals: it prepares them itself. */
  public Coder coder() {
    return coder;
  }

  /** Returns this model with another coder over the same dictionary. */
  public Model withCoder(Function<Dictionary, ? extends Coder> newCoder) {
    return of(preparation, newCoder.apply(dictionary()));
  }

  /** Writes an {@code .npz} file. A failure leaves any older file whole. */
  public void save(Path file) throws IOException {
    toArchive().save(file);
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    toArchive().writeTo(out);
  }

  /** Reads a saved model, or a plain matrix of atoms, which gets {@link Omp} with its defaults. */
  public static Model load(Path file) throws IOException {
    return from(Archive.read(file));
  }

  /** Reads a saved model or an {@code .npy} of atoms, such as a class-path resource. */
  public static Model load(InputStream in) throws IOException {
    return from(Archive.read(in));
  }

  private Archive toArchive() {
    Archive archive = Archive.create(KIND);
    archive.put("atoms", dictionary().atoms());
    preparation.save(archive);
    bareCoder.save(archive);
    return archive;
  }

  private static Model from(Archive archive) throws IOException {
    try {
      Dictionary dictionary = Dictionary.of(archive.matrix("atoms"));
      if (archive.kind().equals("atoms")) {
        return new Model(Preparation.none(), Omp.builder(dictionary).build());
      }
      return new Model(Preparation.load(archive), SavedCoders.load(dictionary, archive));
    } catch (IllegalArgumentException invalid) {
      throw new IOException("the model is not valid: " + invalid.getMessage(), invalid);
    }
  }
}
