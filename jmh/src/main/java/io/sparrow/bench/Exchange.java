package io.sparrow.bench;

import static io.sparrow.bench.Meter.seconds;

import io.sparrow.coding.Codes;
import io.sparrow.io.MatrixFiles;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The folder through which the comparison gives a job its inputs and takes its results. */
record Exchange(Path folder) {
  Path file(String name) {
    return folder.resolve(name);
  }

  Matrix read(String name) throws IOException {
    return MatrixFiles.read(file(name + ".npy"));
  }

  void write(String name, Matrix values) throws IOException {
    MatrixFiles.write(file(name + ".npy"), values);
  }

  /** The seconds of one run. Leaves its codes, for the comparison to judge. */
  double[] timeCoding(Supplier<Codes> coding) throws IOException {
    Codes[] codes = new Codes[1];
    double time = seconds(() -> codes[0] = coding.get());
    write("codes", codes[0].toDense());
    return new double[] {time};
  }
}
