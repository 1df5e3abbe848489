package io.sparrow.cli;

import io.sparrow.classify.Classifier;
import io.sparrow.classify.Labels;
import io.sparrow.io.LabelWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Streams signals through a classifier. */
final class Predict extends Command {
  /** How many answers match, and how many would if the first true label were a heading. */
  private final long[] right = new long[2];

  @Override
  void run() throws IOException {
    args.require("-o", "--labels", "--label-column");
    Path modelFile = args.operand(0);
    Path data = args.operand(1);
    Inputs inputs = new Inputs(args);
    start("predict", modelFile, "-o");

    Classifier classifier = Classifier.load(modelFile);
    List<String> truth = inputs.labels();
    try (Signals signals =
            inputs.signals(data, classifier.dimension(), modelFile, "values in a signal");
        LabelWriter writer = writer(signals)) {
      subject = signals;
      if (truth != null && signals.reader.rows() >= 0) {
        inputs.oneEach(truth, signals.reader.rows(), data);
      }
      boolean withIds = RowWriter.takesIds(outputs.draft("-o"), signals);
      while (signals.next(signals.blockRows(parallelism.threads(), 0))) {
        Labels answers = classifier.predict(signals.complete(), parallelism);
        for (int row = 0; writer != null && row < answers.count(); row++) {
          writer.append(withIds ? signals.ids.get(row) : null, answers.get(row));
        }
        score(
            answers,
            truth == null ? signals.labels : truth,
            truth == null ? 0 : signals.count - answers.count());
        terminal.progress("signal", signals.count, signals.reader.rows());
      }
      if (writer != null) {
        writer.commit();
      }
      terminal.result("signals", signals.count);
      int headings =
          truth == null ? 0 : truth.size() - inputs.oneEach(truth, signals.count, data).size();
      if (truth != null || signals.reader.hasLabels()) {
        terminal.result("accuracy", (double) right[headings] / signals.count);
      }
    }
  }

  private LabelWriter writer(Signals signals) throws IOException {
    Path file = outputs.draft("-o");
    LabelWriter writer = file == null ? null : LabelWriter.create(file);
    if (RowWriter.takesIds(file, signals)) {
      writer.startWithIds(signals.reader.idName());
    }
    return writer;
  }

  private void score(Labels answers, List<String> truth, long first) {
    for (int headings = 0; headings < right.length; headings++) {
      for (int row = 0; row < answers.count() && first + row + headings < truth.size(); row++) {
        right[headings] += answers.get(row).equals(truth.get((int) first + row + headings)) ? 1 : 0;
      }
    }
  }
}
