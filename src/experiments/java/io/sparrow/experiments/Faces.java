package io.sparrow.experiments;

import io.sparrow.classify.Labels;
import io.sparrow.coding.Preparation;
import io.sparrow.io.MatrixFiles;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Extended Yale B at unit norm, split at random into 32 faces of each person and the rest. */
final class Faces {
  static final String TITLE = "Yale B";
  private static final int PER_PERSON = 32;
  private static final int FIRST_SEED = 100;

  private Faces() {}

  static List<Split> splits(Run run) throws IOException {
    Path folder = run.data().resolve("yaleb");
    Matrix features = MatrixFiles.read(folder.resolve("features.npy"));
    Labels people = Labels.of(MatrixFiles.readLabels(folder.resolve("labels.npy")));
    Examples all = new Examples(Preparation.none().unitNorm().apply(features), people);
    int[] rows =
        IntStream.range(0, people.count())
            .filter(row -> !run.quick() || people.classOf(row) < 5)
            .toArray();
    Examples faces = all.select(rows);
    return IntStream.range(0, run.size(5, 1)).mapToObj(i -> split(faces, FIRST_SEED + i)).toList();
  }

  static Split split(Examples faces, int seed) {
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, faces.labels().count()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    int[] taken = new int[faces.labels().classes().size()];
    IntStream.Builder training = IntStream.builder();
    IntStream.Builder test = IntStream.builder();
    for (int row : order) {
      (taken[faces.labels().classOf(row)]++ < PER_PERSON ? training : test).add(row);
    }
    return new Split(
        faces.select(training.build().toArray()), faces.select(test.build().toArray()));
  }
}
