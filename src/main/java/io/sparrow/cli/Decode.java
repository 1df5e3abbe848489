package io.sparrow.cli;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Workspace;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;

/** Streams codes back into signals. */
final class Decode extends Command {
  @Override
  void run() throws IOException {
    args.require("-o");
    Path modelFile = args.operand(0);
    Path codesFile = args.operand(1);
    Inputs inputs = new Inputs(args);
    boolean float32 = args.has("--float32");
    start("decode", modelFile, "-o");

    Coder coder = inputs.model(modelFile).coder();
    Workspace workspace = coder.newWorkspace();
    int dimension = coder.dimension();
    try (Signals codes =
            inputs.signals(codesFile, coder.dictionary().atomCount(), modelFile, "atoms");
        RowWriter out = new RowWriter(outputs.draft("-o"), codes, "value", dimension, float32)) {
      subject = codes;
      while (codes.next(codes.blockRows(1, 0))) {
        Matrix block = codes.complete();
        for (int row = 0; row < block.rows(); row++) {
          coder.decodeInto(Codes.ofDense(block.rowRange(row, row + 1)), workspace, out.row);
          out.write(row);
        }
        terminal.progress("signal", codes.count, codes.reader.rows());
      }
      out.finish();
      terminal.result("signals", codes.count);
      terminal.result("dimension", dimension);
    }
  }
}
