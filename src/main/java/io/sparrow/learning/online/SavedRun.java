package io.sparrow.learning.online;

import io.sparrow.coding.Model;
import io.sparrow.coding.format.EmbeddedModel;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/** The file of a run: its model, and the entries that it needs to go on. */
public final class SavedRun {
  private static final String SECTION = "online_";

  private SavedRun() {}

  public static Archive of(OnlineRun run) {
    OnlineSettings settings = run.settings;
    Snapshot snapshot = run.snapshot();
    Archive archive = Archive.create("dictionary");
    EmbeddedModel.save(run.modelOf(snapshot), archive);
    Archive section = archive.section(SECTION);
    section.put("batch_size", settings.batchSize());
    section.put("forgetting", settings.forgetting());
    section.put("non_negative_atoms", settings.nonNegativeAtoms() ? 1 : 0);
    section.put("replace_atoms", settings.sparse().replaceAtoms() ? 1 : 0);
    section.put("pass_rows", snapshot.position().rows);
    section.put("pass_loss", snapshot.position().loss);
    section.put("pass_hash", snapshot.position().hash);
    snapshot.update().save(section);
    if (snapshot.waiting().rows() > 0) {
      // The model's atoms have learned from these signals, and the run's have not.
      section.put("waiting", snapshot.waiting());
      section.put("atoms", snapshot.update().atoms);
    }
    return archive;
  }

  /** Errors name the source, which is the file. */
  public static OnlineRun resume(OnlineSettings settings, Archive archive, Object source)
      throws IOException {
    Archive section = archive.section(SECTION);
    if (!section.has("signals")) {
      throw new IOException(
          source + ": it holds no online run; to learn on from its atoms, give them as the start");
    }
    Model saved = EmbeddedModel.load(archive, source);
    requireAsSaved(settings, saved, section);
    Snapshot snapshot;
    try {
      snapshot = snapshot(settings, saved.dictionary().atoms(), section);
    } catch (IllegalArgumentException invalid) {
      throw new IOException(
          source + ": the saved run is not valid: " + invalid.getMessage(), invalid);
    }
    return new OnlineRun(settings, snapshot);
  }

  private static Snapshot snapshot(OnlineSettings settings, Matrix modelAtoms, Archive section)
      throws IOException {
    int dimension = modelAtoms.columns();
    Matrix atoms = modelAtoms;
    Matrix waiting = Matrix.zeros(0, dimension);
    if (section.has("waiting")) {
      int rows =
          Require.between(
              "the number of waiting signals",
              section.matrix("waiting").rows(),
              0,
              settings.batchSize() - 1);
      waiting = SavedMatrix.read(section, "waiting", rows, dimension);
      atoms = SavedMatrix.read(section, "atoms", modelAtoms.rows(), dimension);
    }
    PassPosition position =
        new PassPosition()
            .set(
                (long) section.number("pass_rows"),
                section.integer("pass_hash"),
                section.number("pass_loss"));
    return new Snapshot(OnlineUpdate.load(settings, atoms, section), waiting, position);
  }

  private static void requireAsSaved(OnlineSettings settings, Model saved, Archive section)
      throws IOException {
    if (settings.common().atoms() > 0) {
      requireAsSaved("atoms", settings.common().atoms(), saved.dictionary().atomCount());
    }
    requireAsSaved("batchSize", settings.batchSize(), section.integer("batch_size"));
    requireAsSaved("forgetting", settings.forgetting(), section.number("forgetting"));
    requireAsSaved(
        "nonNegativeAtoms",
        settings.nonNegativeAtoms(),
        section.integer("non_negative_atoms") != 0);
    requireAsSaved(
        "replaceAtoms", settings.sparse().replaceAtoms(), section.integer("replace_atoms") != 0);
    // Settings are equal where they save the same bytes.
    if (!Arrays.equals(bytesOf(saved.withCoder(settings.sparse().newCoder())), bytesOf(saved))) {
      throw Require.failure(
          "coder",
          "not the saved run's",
          "its " + saved.lastCoder().name() + " with the same settings");
    }
    requireAsSaved("preparation", settings.common().preparation(), saved.preparation());
  }

  private static void requireAsSaved(String name, Object value, Object saved) {
    if (!value.equals(saved)) {
      throw Require.failure(name, value, saved + ", as in the saved run");
    }
  }

  private static byte[] bytesOf(Model model) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    model.save(bytes);
    return bytes.toByteArray();
  }
}
