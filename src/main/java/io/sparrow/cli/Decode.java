package io.sparrow.cli;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.io.MatrixWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Streams codes back into signals. */
final class Decode extends Command {
  @Override
  void run() throws IOException {
    args.require("-o");
    Path modelFile = args.operand(0);
    Path codesFile = args.operand(1);
    Inputs inputs = new Inputs(this);
    boolean float32 = args.has("--float32");
    start("decode", modelFile, "-o");

    Coder coder = inputs.model(modelFile).coder();
    Path file = outputs.draft("-o");
    int atoms = coder.dictionary().atomCount();
    int dimension = coder.dimension();
    try (Signals codes = inputs.signals(codesFile, atoms, modelFile, "atoms");
        MatrixWriter out = codes.writer(file, "value", dimension, float32)) {
      subject = codes;
      while (codes.next(codes.blockRows(1, 2 * (atoms + dimension)))) {
        out.append(codes.idsFor(file), coder.decode(Codes.ofDense(codes.complete())));
      }
      out.commit();
      codes.report(file, null);
      terminal.result("dimension", dimension);
    }
  }
}
